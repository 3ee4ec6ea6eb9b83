import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { configurations, type Proportion } from '@/core/calibration/report'
import { useTRPC } from '../shell/api'
import { MathText } from '../text/math-text'
import { count, duration, plural, words } from '../ui/format'
import { Card } from '../ui/page'
import { dollars, refreshing, type Run } from './run-summary'

const percent = (share: number) => `${Math.round(100 * share)}%`

function Share({ of: { count, of, low, high } }: { of: Proportion }) {
  return (
    <td className="tabular-nums">
      <b className="font-semibold">{of ? percent(count / of) : '–'}</b>{' '}
      <span className="block text-xs whitespace-nowrap text-faint">
        {count} of {of} · {percent(low)}–{percent(high)}
      </span>
    </td>
  )
}

const headings = [
  'Configuration',
  'Accuracy',
  'Yield',
  'Wrong accepts',
  'Calls',
  'Tokens',
  'Cost',
  'Latency',
]

export function Calibration({ run }: { run: Run }) {
  const { data } = useQuery(
    useTRPC().runs.calibration.queryOptions(
      { id: run.id, state: run.state },
      { refetchInterval: refreshing(run), placeholderData: keepPreviousData },
    ),
  )
  if (!data?.seeds) return null
  return (
    <>
      <Card
        title="Calibration"
        aside={`On ${plural(data.seeds, 'seed')}, with 95% intervals. Calls, tokens, cost and latency are for one seed.`}
        flush
      >
        <table className="data-table">
          <thead>
            <tr>
              {headings.map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {data.configurations.map((row) => (
              <tr key={row.configuration}>
                <td>
                  <b className="block font-semibold">{words(row.configuration)}</b>{' '}
                  <span className="text-xs text-faint">{configurations[row.configuration]}</span>
                </td>
                <Share of={row.accuracy} />
                <Share of={row.yield} />
                <Share of={row.wrongAccepts} />
                <td>{row.calls.toFixed(1)}</td>
                <td>{count(Math.round(row.tokens))}</td>
                <td>{row.cost === null ? 'No prices' : dollars(row.cost)}</td>
                <td className="whitespace-nowrap">{duration(row.ms)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Card>
      {data.wrongAccepts.length > 0 && (
        <Card
          title="Wrong accepts of the full verifier"
          aside="Read them: the known answer may be the wrong one"
          flush
        >
          <table className="data-table">
            <thead>
              <tr>
                <th>Seed</th>
                <th>Known</th>
                <th>Accepted</th>
              </tr>
            </thead>
            <tbody>
              {data.wrongAccepts.map(({ seedId, sourceId, question, known, answer }) => (
                <tr key={seedId}>
                  <td>
                    <MathText>{question}</MathText>
                    <span className="block text-xs text-faint">{sourceId}</span>
                  </td>
                  <td>
                    <MathText answer>{known}</MathText>
                  </td>
                  <td>
                    <MathText answer>{answer}</MathText>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </Card>
      )}
    </>
  )
}
