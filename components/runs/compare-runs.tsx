import clsx from 'clsx'
import { Card } from '../ui/page'
import { resultsOf, settingsOf } from './run-facts'
import { RunBadges, type Run } from './run-summary'

export function CompareRuns({ runs }: { runs: Run[] }) {
  const facts = runs.map((run) => ({ ...resultsOf(run), ...settingsOf(run) }))
  const labels = [...new Set(facts.flatMap(Object.keys))]
  return (
    <Card title="Comparison" aside="What differs is in bold" flush>
      <table className="data-table table-fixed">
        <thead>
          <tr>
            <td className="w-56 border-t-0" />
            {runs.map((run) => (
              <th key={run.id}>
                Run {run.id} <RunBadges run={run} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {labels.map((label) => (
            <tr key={label}>
              <th scope="row" className="border-t">
                {label}
              </th>
              {facts.map((own, index) => (
                <td
                  key={index}
                  className={clsx(
                    'wrap-anywhere',
                    facts.some((other) => other[label] !== own[label]) && 'font-semibold',
                  )}
                >
                  {own[label] ?? '–'}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  )
}
