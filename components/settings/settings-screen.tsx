'use client'

import { useQuery } from '@tanstack/react-query'
import { useTRPC } from '../shell/api'
import { Card, Page } from '../ui/page'
import { Awaiting } from '../ui/placeholder'
import { EndpointForm } from './endpoint-form'
import { EndpointRow } from './endpoint-row'

export function SettingsScreen() {
  const endpoints = useQuery(useTRPC().endpoints.list.queryOptions())
  return (
    <Page title="Settings" about="Runs call any endpoint that speaks the OpenAI chat API.">
      <Card title="Endpoints" flush>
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
      <Card title="Add an endpoint">
        <EndpointForm />
      </Card>
    </Page>
  )
}
