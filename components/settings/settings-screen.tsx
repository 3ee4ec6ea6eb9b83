'use client'

import { useQuery } from '@tanstack/react-query'
import { useTRPC } from '../shell/api'
import { useMe } from '../shell/me'
import { Card, Page } from '../ui/page'
import { Awaiting } from '../ui/placeholder'
import { EndpointForm } from './endpoint-form'
import { EndpointRow } from './endpoint-row'
import { PasswordCard } from './password-card'
import { PeopleCard } from './people-card'
import { TokensCard } from './tokens-card'

export function SettingsScreen() {
  const endpoints = useQuery(useTRPC().endpoints.list.queryOptions())
  const { role, hasAccount } = useMe()
  const isAdmin = role === 'admin'
  return (
    <Page title="Settings">
      {hasAccount && isAdmin && <PeopleCard />}
      <Card title="Endpoints" aside="Runs call any endpoint that speaks the OpenAI chat API" flush>
        {endpoints.data ? (
          <ul className="divide-y">
            {endpoints.data.map((endpoint) => (
              <EndpointRow key={endpoint.id} endpoint={endpoint} />
            ))}
          </ul>
        ) : (
          <Awaiting what="endpoints" query={endpoints} />
        )}
      </Card>
      {isAdmin && (
        <Card title="Add an endpoint">
          <EndpointForm />
        </Card>
      )}
      {hasAccount && <PasswordCard />}
      {hasAccount && <TokensCard />}
    </Page>
  )
}
