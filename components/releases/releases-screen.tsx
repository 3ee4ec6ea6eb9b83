'use client'

import { useQuery } from '@tanstack/react-query'
import Link from 'next/link'
import { changeKindSchema } from '@/core/release/diff'
import type { ReleaseRecord } from '@/core/release/release'
import { useTRPC } from '../shell/api'
import { releasePath } from '../shell/paths'
import { Only } from '../shell/only'
import { SimulatedBadge } from '../ui/badge'
import { count } from '../ui/format'
import { Card, Page } from '../ui/page'
import { Awaiting } from '../ui/placeholder'
import { Table } from '../ui/table'
import { Time } from '../ui/time'
import { rowsFor } from './contents'
import { FreezeForm } from './freeze-form'

function changesOf({ since }: ReleaseRecord): string {
  if (!since) return 'First release'
  const changes = changeKindSchema.options
    .filter((kind) => kind !== 'unchanged' && since.counts[kind] > 0)
    .map((kind) => `${count(since.counts[kind])} ${kind}`)
  return changes.join(', ') || `The same rows as ${since.name}`
}

const headings = ['Release', 'Changes', 'SHA-256', 'Rows', 'SFT', 'RL', 'Frozen']

function rowOf(dataset: string, release: ReleaseRecord) {
  const { name, summary } = release
  const cells = [
    <span className="whitespace-nowrap">
      <Link href={releasePath(dataset, name)} className="row-link mr-2 font-medium">
        {name}
      </Link>
      {summary.simulated > 0 && <SimulatedBadge />}
    </span>,
    <span className="text-soft">{changesOf(release)}</span>,
    <span className="font-mono text-xs text-soft">{release.hash.slice(0, 12)}</span>,
    ...[summary.rows, rowsFor(summary, 'sft'), rowsFor(summary, 'rl')].map(count),
    <Time at={release.createdAt} />,
  ]
  return { key: name, cells }
}

export function ReleasesScreen({ dataset }: { dataset: string }) {
  const releases = useQuery(useTRPC().releases.list.queryOptions({ dataset }))
  const last = releases.data?.[0]
  return (
    <Page
      title="Releases"
      about="A release freezes the samples that are in, with their reviews and a policy. Its rows export to the same bytes whatever happens to the dataset."
    >
      {last && (
        <Card title="Frozen" flush>
          <Table
            linked
            headings={headings}
            texts={3}
            rows={releases.data?.map((release) => rowOf(dataset, release)) ?? []}
          />
        </Card>
      )}
      <Card title="Freeze a release" aside={last && `Starts from the policy of ${last.name}`}>
        {releases.data ? (
          <Only by="admin">
            <FreezeForm key={last?.id} dataset={dataset} last={last?.policy} />
          </Only>
        ) : (
          <Awaiting what="releases" query={releases} />
        )}
      </Card>
    </Page>
  )
}
