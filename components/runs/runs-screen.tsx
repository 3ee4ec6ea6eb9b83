'use client'

import { useQuery } from '@tanstack/react-query'
import Link from 'next/link'
import { useTRPC } from '../shell/api'
import { runPath } from '../shell/paths'
import { count, when } from '../ui/format'
import { Card, Page } from '../ui/page'
import { Awaiting, Empty } from '../ui/placeholder'
import { ProgressBar } from '../ui/progress-bar'
import { LaunchForm } from './launch-form'
import { failuresOf, modeNames, phasesOf, RunBadges, type Run } from './run-summary'

const REFRESH_MS = 1500

function RunRow({ run }: { run: Run }) {
  const { seeds, samples } = phasesOf(run)
  const figures = [run.samples.accepted, run.samples.rejected, failuresOf(run), run.calls]
  return (
    <tr className="relative whitespace-nowrap hover:bg-sunken">
      <td>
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
            <ProgressBar
              label={`Run ${run.id}`}
              done={seeds.done + samples.done}
              total={seeds.total + samples.total}
            />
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
        refetchInterval: ({ state }) =>
          state.data?.some((run) => run.state === 'running') ? REFRESH_MS : false,
      },
    ),
  )
  return (
    <Page title="Runs">
      <Card title="Launch a run">
        <LaunchForm dataset={dataset} />
      </Card>
      <Card title="Recent runs" flush>
        {!runs.data ? (
          <Awaiting what="runs" query={runs} />
        ) : !runs.data.length ? (
          <Empty title="No runs yet">
            Launch one above. A seed limit of 10 makes a cheap trial.
          </Empty>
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
                <RunRow key={run.id} run={run} />
              ))}
            </tbody>
          </table>
        )}
      </Card>
    </Page>
  )
}
