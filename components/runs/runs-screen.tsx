'use client'

import { useQuery } from '@tanstack/react-query'
import Link from 'next/link'
import { useState } from 'react'
import { useTRPC } from '../shell/api'
import { datasetPath, runPath } from '../shell/paths'
import { Only } from '../shell/only'
import { LinkButton } from '../ui/button'
import { count } from '../ui/format'
import { Card, Page } from '../ui/page'
import { Awaiting, Empty } from '../ui/placeholder'
import { ProgressBar } from '../ui/progress-bar'
import { Table } from '../ui/table'
import { Time } from '../ui/time'
import { CompareRuns } from './compare-runs'
import { LaunchForm } from './launch/launch-form'
import { failuresOf, modeNames, phasesOf, refreshing, RunBadges, type Run } from './run-summary'

const headings = ['Run', 'Model', 'State', 'Accepted', 'Rejected', 'Failed', 'Calls', 'Started']

function rowOf(run: Run, compared: boolean, onCompare: () => void) {
  const sumOf = (key: 'done' | 'total') => phasesOf(run).reduce((sum, phase) => sum + phase[key], 0)
  const cells = [
    <span className="whitespace-nowrap">
      <input
        type="checkbox"
        aria-label={`Compare run ${run.id}`}
        className="relative z-10 mr-3 align-middle accent-action"
        checked={compared}
        onChange={onCompare}
      />
      <Link href={runPath(run.dataset, run.id)} className="row-link font-medium">
        Run {run.id}
      </Link>
      <span className="text-soft"> · {modeNames[run.mode]}</span>
    </span>,
    <div className="max-w-40 truncate text-soft">{run.settings.model}</div>,
    <div className="whitespace-nowrap">
      <RunBadges run={run} />
      {!run.endedAt && (
        <div className="mt-1.5">
          <ProgressBar label={`Run ${run.id}`} done={sumOf('done')} total={sumOf('total')} />
        </div>
      )}
    </div>,
    ...[run.samples.accepted, run.samples.rejected, failuresOf(run), run.calls].map(count),
    <Time at={run.createdAt} />,
  ]
  return { key: run.id, cells }
}

export function RunsScreen({ dataset }: { dataset: string }) {
  const runs = useQuery(
    useTRPC().runs.list.queryOptions(
      { dataset },
      {
        refetchInterval: ({ state }) => state.data?.map(refreshing).find(Boolean) ?? false,
      },
    ),
  )
  const [ticked, setTicked] = useState<number[]>([])
  const toggle = (id: number) =>
    setTicked(
      ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked.slice(-1), id],
    )
  const compared = runs.data?.filter(({ id }) => ticked.includes(id)) ?? []
  return (
    <Page
      title="Runs"
      actions={<LinkButton href={`${datasetPath(dataset)}/operators`}>Operator library</LinkButton>}
    >
      <Card title="Launch a run">
        <Only by="admin">
          <LaunchForm dataset={dataset} />
        </Only>
      </Card>
      {compared.length === 2 && <CompareRuns runs={compared.toReversed()} />}
      <Card title="Recent runs" aside="Tick two to compare them" flush>
        {!runs.data ? (
          <Awaiting what="runs" query={runs} />
        ) : !runs.data.length ? (
          <Empty title="No runs yet">Launch one above. A preview makes a cheap trial.</Empty>
        ) : (
          <Table
            linked
            headings={headings}
            texts={3}
            rows={runs.data.map((run) => rowOf(run, ticked.includes(run.id), () => toggle(run.id)))}
          />
        )}
      </Card>
    </Page>
  )
}
