'use client'

import { useQuery } from '@tanstack/react-query'
import Link from 'next/link'
import { useState } from 'react'
import { useTRPC } from '../shell/api'
import { datasetPath, runPath } from '../shell/paths'
import { LinkButton } from '../ui/button'
import { count, when } from '../ui/format'
import { Card, Page } from '../ui/page'
import { Awaiting, Empty } from '../ui/placeholder'
import { ProgressBar } from '../ui/progress-bar'
import { CompareRuns } from './compare-runs'
import { LaunchForm } from './launch/launch-form'
import { failuresOf, modeNames, phasesOf, refreshing, RunBadges, type Run } from './run-summary'

interface RowProps {
  run: Run
  compared: boolean
  onCompare: () => void
}

function RunRow({ run, compared, onCompare }: RowProps) {
  const sumOf = (key: 'done' | 'total') => phasesOf(run).reduce((sum, phase) => sum + phase[key], 0)
  const figures = [run.samples.accepted, run.samples.rejected, failuresOf(run), run.calls]
  return (
    <tr className="relative whitespace-nowrap hover:bg-sunken">
      <td>
        <input
          type="checkbox"
          aria-label={`Compare run ${run.id}`}
          className="relative z-10 mr-3 align-middle accent-action"
          checked={compared}
          onChange={onCompare}
        />
        <Link
          href={runPath(run.dataset, run.id)}
          className="font-medium after:absolute after:inset-0"
        >
          Run {run.id}
        </Link>
        <span className="text-soft"> · {modeNames[run.mode]}</span>
      </td>
      <td className="max-w-40 truncate text-soft">{run.settings.model}</td>
      <td>
        <RunBadges run={run} />
        {!run.endedAt && (
          <div className="mt-1.5">
            <ProgressBar label={`Run ${run.id}`} done={sumOf('done')} total={sumOf('total')} />
          </div>
        )}
      </td>
      {figures.map((figure, index) => (
        <td key={index} className="text-right tabular-nums">
          {count(figure)}
        </td>
      ))}
      <td className="text-right text-soft">{when(run.createdAt)}</td>
    </tr>
  )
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
        <LaunchForm dataset={dataset} />
      </Card>
      {compared.length === 2 && <CompareRuns runs={compared.toReversed()} />}
      <Card title="Recent runs" aside="Tick two to compare them" flush>
        {!runs.data ? (
          <Awaiting what="runs" query={runs} />
        ) : !runs.data.length ? (
          <Empty title="No runs yet">Launch one above. A preview makes a cheap trial.</Empty>
        ) : (
          <table className="data-table">
            <thead>
              <tr>
                <th>Run</th>
                <th>Model</th>
                <th>State</th>
                {['Accepted', 'Rejected', 'Failed', 'Calls', 'Started'].map((heading) => (
                  <th key={heading} className="text-right">
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {runs.data.map((run) => (
                <RunRow
                  key={run.id}
                  run={run}
                  compared={ticked.includes(run.id)}
                  onCompare={() => toggle(run.id)}
                />
              ))}
            </tbody>
          </table>
        )}
      </Card>
    </Page>
  )
}
