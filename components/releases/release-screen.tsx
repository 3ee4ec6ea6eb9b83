'use client'

import { useQuery } from '@tanstack/react-query'
import { policyLines } from '@/core/release/policy'
import type { ReleaseRecord } from '@/core/release/release'
import { AuditList } from '../audit/audit-list'
import { CountList } from '../export/count-list'
import { useTRPC } from '../shell/api'
import { auditPath, releasesPath } from '../shell/paths'
import { SimulatedBadge } from '../ui/badge'
import { LinkButton } from '../ui/button'
import { when } from '../ui/format'
import { Card, Page } from '../ui/page'
import { Awaiting, Empty } from '../ui/placeholder'
import { Comparison } from './comparison'
import { Omissions, Totals } from './contents'
import { ReleaseDownload } from './release-download'

function Provenance({ summary }: ReleaseRecord) {
  const lists = {
    'Labels from': summary.labellers,
    Reviewers: summary.reviewers,
    Licences: summary.licences,
    Sources: summary.sources,
  }
  return Object.entries(lists).map(([title, counts]) => (
    <CountList key={title} title={title} groups={counts} />
  ))
}

export function ReleaseScreen({ dataset, name }: { dataset: string; name: string }) {
  const releases = useQuery(useTRPC().releases.list.queryOptions({ dataset }))
  if (!releases.data) return <Awaiting what="the release" query={releases} />
  const release = releases.data.find((one) => one.name === name)
  const back = <LinkButton href={releasesPath(dataset)}>All releases</LinkButton>
  if (!release)
    return (
      <Empty title="No such release" action={back}>
        {dataset} has no release named {name}.
      </Empty>
    )
  const { summary, policy } = release
  return (
    <Page
      title={
        <>
          Release {name} {summary.simulated > 0 && <SimulatedBadge />}
        </>
      }
      about={
        <>
          Frozen {when(release.createdAt)} · SHA-256 <span className="source">{release.hash}</span>
        </>
      }
      actions={
        <>
          {back}
          <LinkButton href={auditPath(dataset, { release: name })}>Certify</LinkButton>
        </>
      }
    >
      <Totals summary={summary} />
      {release.audits.length > 0 && (
        <Card title="Audits" flush>
          <AuditList dataset={dataset} audits={release.audits} />
        </Card>
      )}
      <Comparison
        dataset={dataset}
        release={release}
        others={releases.data.filter((one) => one !== release)}
      />
      <div className="grid items-start gap-4 md:grid-cols-2">
        <div className="flex min-w-0 flex-col gap-4">
          <ReleaseDownload dataset={dataset} release={name} />
          <Card title="Policy">
            <div className="flex flex-col gap-3">
              <ul className="list-disc space-y-0.5 pl-4 wrap-anywhere">
                {policyLines(policy).map((line) => (
                  <li key={line}>{line}</li>
                ))}
              </ul>
              <Omissions summary={summary} />
            </div>
          </Card>
        </div>
        <Card title="Provenance" aside="In rows">
          <div className="flex flex-col gap-3">
            <Provenance {...release} />
          </div>
        </Card>
      </div>
    </Page>
  )
}
