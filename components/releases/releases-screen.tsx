'use client'

import { useQuery } from '@tanstack/react-query'
import Link from 'next/link'
import { changeKindSchema } from '@/core/release/diff'
import type { ReleaseRecord } from '@/core/release/release'
import { useTRPC } from '../shell/api'
import { releasePath } from '../shell/paths'
import { SimulatedBadge } from '../ui/badge'
import { count, when } from '../ui/format'
import { Card, Page } from '../ui/page'
import { Awaiting } from '../ui/placeholder'
import { rowsFor } from './contents'
import { FreezeForm } from './freeze-form'

function changesOf({ since }: ReleaseRecord): string {
  if (!since) return 'First release'
  const changes = changeKindSchema.options
    .filter((kind) => kind !== 'unchanged' && since.counts[kind] > 0)
    .map((kind) => `${count(since.counts[kind])} ${kind}`)
  return changes.join(', ') || `The same rows as ${since.name}`
}

function ReleaseLine({ dataset, release }: { dataset: string; release: ReleaseRecord }) {
  const { name, summary } = release
  return (
    <tr className="relative hover:bg-sunken">
      <td className="whitespace-nowrap">
        <Link
          href={releasePath(dataset, name)}
          className="mr-2 font-medium after:absolute after:inset-0"
        >
          {name}
        </Link>
        {summary.simulated > 0 && <SimulatedBadge />}
      </td>
      <td className="text-soft">{changesOf(release)}</td>
      <td className="font-mono text-xs text-soft">{release.hash.slice(0, 12)}</td>
      {[summary.rows, rowsFor(summary, 'sft'), rowsFor(summary, 'rl')].map((figure, index) => (
        <td key={index} className="text-right tabular-nums">
          {count(figure)}
        </td>
      ))}
      <td className="text-right whitespace-nowrap text-soft">{when(release.createdAt)}</td>
    </tr>
  )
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
          <table className="data-table">
            <thead>
              <tr>
                <th>Release</th>
                <th>Changes</th>
                <th>SHA-256</th>
                {['Rows', 'SFT', 'RL', 'Frozen'].map((heading) => (
                  <th key={heading} className="text-right">
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {releases.data?.map((release) => (
                <ReleaseLine key={release.id} dataset={dataset} release={release} />
              ))}
            </tbody>
          </table>
        </Card>
      )}
      <Card title="Freeze a release" aside={last && `Starts from the policy of ${last.name}`}>
        {releases.data ? (
          <FreezeForm key={last?.id} dataset={dataset} last={last?.policy} />
        ) : (
          <Awaiting what="releases" query={releases} />
        )}
      </Card>
    </Page>
  )
}
