import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { configurations, type Proportion } from '@/core/calibration/report'
import { useTRPC } from '../shell/api'
import { MathText } from '../text/math-text'
import { count, duration, percent, plural, words } from '../ui/format'
import { Card } from '../ui/page'
import { Table } from '../ui/table'
import { dollars, refreshing, type Run } from './run-summary'

function Share({ of: { count, of, low, high } }: { of: Proportion }) {
  return (
    <>
      <b className="font-semibold">{of ? percent(count / of) : '–'}</b>{' '}
      <span className="block text-xs whitespace-nowrap text-faint">
        {count} of {of} · {percent(low)}–{percent(high)}
      </span>
    </>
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
        <Table
          headings={headings}
          rows={data.configurations.map((row) => ({
            key: row.configuration,
            cells: [
              <>
                <b className="block font-semibold">{words(row.configuration)}</b>{' '}
                <span className="text-xs text-faint">{configurations[row.configuration]}</span>
              </>,
              <Share of={row.accuracy} />,
              <Share of={row.yield} />,
              <Share of={row.wrongAccepts} />,
              row.calls.toFixed(1),
              count(Math.round(row.tokens)),
              row.cost === null ? 'No prices' : dollars(row.cost),
              <span className="whitespace-nowrap">{duration(row.ms)}</span>,
            ],
          }))}
        />
      </Card>
      {data.wrongAccepts.length > 0 && (
        <Card
          title="Wrong accepts of the full verifier"
          aside="Read them: the known answer may be the wrong one"
          flush
        >
          <Table
            headings={['Seed', 'Known', 'Accepted']}
            texts={3}
            rows={data.wrongAccepts.map(({ seedId, sourceId, question, known, answer }) => ({
              key: seedId,
              cells: [
                <>
                  <MathText>{question}</MathText>
                  <span className="block text-xs text-faint">{sourceId}</span>
                </>,
                <MathText answer>{known}</MathText>,
                <MathText answer>{answer}</MathText>,
              ],
            }))}
          />
        </Card>
      )}
    </>
  )
}
