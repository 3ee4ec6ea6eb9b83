'use client'

import { useQuery } from '@tanstack/react-query'
import Link from 'next/link'
import { SELECTED } from '@/core/trace/checks'
import type { SampleFilter } from '../samples/sample-filter'
import { useTRPC } from '../shell/api'
import { importPath, reviewPath, samplesPath } from '../shell/paths'
import { SimulatedBadge } from '../ui/badge'
import { LinkButton } from '../ui/button'
import { count, plural } from '../ui/format'
import { Notice } from '../ui/notice'
import { Page } from '../ui/page'
import { Awaiting, Empty } from '../ui/placeholder'
import { Stat, Stats } from '../ui/stat'
import { Breakdowns, Funnel, REJECTS, type Overview } from './charts'
import { ExportCard } from './export-card'
import { NextSteps } from './next-steps'
import { Seeds } from './seeds'

const REFRESH_MS = 2000
/** A run or an import may also be started from the command line. */
const IDLE_REFRESH_MS = 10_000

function Provenance({ overview: { samples, simulated, imported } }: { overview: Overview }) {
  const share = (part: number) =>
    part === samples ? 'all these samples' : `${count(part)} of these samples`
  return (
    <>
      {simulated > 0 && (
        <Notice tone="neutral">
          The practice model, a simulation, worked on {share(simulated)}, so the results say nothing
          about a real model. For real ones,{' '}
          <Link href="/datasets" className="link">
            import your seeds
          </Link>{' '}
          and{' '}
          <Link href="/settings" className="link">
            add an endpoint
          </Link>
          .
        </Notice>
      )}
      {imported > 0 && (
        <Notice tone="neutral">
          The verdicts on {share(imported)} were imported. They are the source’s claims, and were
          not checked here.
        </Notice>
      )}
    </>
  )
}

export function OverviewScreen({ dataset }: { dataset: string }) {
  const query = useQuery(
    useTRPC().datasets.overview.queryOptions(
      { dataset },
      { refetchInterval: ({ state }) => (state.data?.running ? REFRESH_MS : IDLE_REFRESH_MS) },
    ),
  )
  const overview = query.data
  if (!overview) return <Awaiting what="the overview" query={query} />
  const { seeds, samples, rejected, lost } = overview
  const importLink = <LinkButton href={importPath(dataset)}>Import more</LinkButton>
  if (!seeds) {
    return (
      <Empty title="This dataset is empty" action={importLink}>
        Import seeds, or a verifier’s run, to fill it.
      </Empty>
    )
  }

  const stat = (label: string, value: number, filter: SampleFilter) => (
    <Stat label={label} value={value} href={samplesPath(dataset, filter)} />
  )
  return (
    <Page
      title={
        <>
          {dataset} {overview.simulated > 0 && <SimulatedBadge />}
        </>
      }
      about={`${plural(seeds, 'seed')} · ${plural(samples, 'sample')}`}
      actions={
        <>
          {importLink}
          {samples > 0 && <LinkButton href="#export">Export</LinkButton>}
          {rejected > 0 && (
            <LinkButton href={reviewPath(dataset, REJECTS)}>Audit rejects</LinkButton>
          )}
          {samples > 0 && (
            <LinkButton variant="primary" href={reviewPath(dataset)}>
              Start reviewing
            </LinkButton>
          )}
        </>
      }
    >
      <Provenance overview={overview} />
      {samples > 0 ? (
        <>
          <Stats>
            {stat('Accepted', overview.accepted, { verdict: 'accepted' })}
            {stat('Rejected', rejected, REJECTS)}
            {lost > 0 && stat('Lost selection', lost, { check: SELECTED })}
            {stat('Failed', overview.failed, { verdict: 'failed' })}
            {stat('Pending', overview.pending, { verdict: 'pending' })}
            {stat('Held for review', overview.held, { state: 'held' })}
            {stat('Reviewed', overview.reviewed, { reviewed: 'yes' })}
          </Stats>
          <div className="grid grid-cols-2 gap-4">
            <Funnel dataset={dataset} overview={overview} />
            <Breakdowns dataset={dataset} overview={overview} />
          </div>
          <ExportCard dataset={dataset} overview={overview} />
          <Seeds dataset={dataset} total={seeds} />
        </>
      ) : (
        <>
          <NextSteps dataset={dataset} />
          <Seeds dataset={dataset} total={seeds} />
          <ExportCard dataset={dataset} overview={overview} />
        </>
      )}
    </Page>
  )
}
