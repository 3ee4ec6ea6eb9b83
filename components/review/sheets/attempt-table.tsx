import { useQueries } from '@tanstack/react-query'
import clsx from 'clsx'
import { checksOf, eventsOf, type TraceEvent } from '@/core/trace/events'
import { VerdictBadge } from '../../samples/standing'
import { useTRPC } from '../../shell/api'
import { MathText } from '../../text/math-text'
import { OutcomeBadge } from '../../trace/outcome-badge'
import { SimulatedBadge } from '../../ui/badge'
import { words } from '../../ui/format'
import { Awaiting } from '../../ui/placeholder'
import type { Sample } from '../sample'
import { solverName } from '../solvers'

type Summary = Sample['attempts'][number]

interface Cell {
  outcome?: string
  answer?: string | null
  text?: string
}

/** An attempt as the rows of a table, by their headings. */
function cellsOf({ answer, reason }: Summary, events: TraceEvent[]): Map<string, Cell> {
  const models = eventsOf(events, 'model-call').flatMap(({ reply }) => reply.model ?? [])
  return new Map<string, Cell>([
    ['Answer', { answer, text: reason }],
    ['Model', { text: [...new Set(models)].join(', ') }],
    ...checksOf(events).map(({ name, status, reason }): [string, Cell] => [
      `${words(name)} check`,
      { outcome: status, text: reason },
    ]),
    ...eventsOf(events, 'hypothesis').map(({ path, answer, ...solver }): [string, Cell] => [
      `${solverName(path)} solver`,
      { answer, text: `At ${solver.confidence.toFixed(2)}: ${solver.reasoning}` },
    ]),
    ...eventsOf(events, 'verifier-report').map(({ path, outcome, ...report }): [string, Cell] => [
      words(path.replaceAll('/', ' ')),
      { outcome, answer: report.answer, text: report.summary },
    ]),
    ...eventsOf(events, 'decision').map(({ action, answer, rationale }): [string, Cell] => [
      'Decider',
      { outcome: action, answer, text: rationale },
    ]),
  ])
}

function CellView({ cell }: { cell: Cell | undefined }) {
  if (!cell) return <span className="text-faint">Absent</span>
  return (
    <>
      <div className="flex items-center gap-1.5 font-semibold">
        {cell.outcome && <OutcomeBadge outcome={cell.outcome} />}
        {cell.answer && <MathText answer>{cell.answer}</MathText>}
      </div>
      <p className="whitespace-pre-line text-soft">
        <MathText>{cell.text ?? ''}</MathText>
      </p>
    </>
  )
}

/** Two attempts side by side, the older first. Rows where their outcomes differ are tinted. */
export function AttemptTable({ sample, pair }: { sample: Sample; pair: Summary[] }) {
  const trpc = useTRPC()
  const traces = useQueries({
    queries: pair.map(({ id }) => trpc.review.trace.queryOptions({ attemptId: id })),
  })
  const awaited = traces.find(({ data }) => !data)
  if (awaited) return <Awaiting what="the attempts" query={awaited} />

  const columns = pair.map((attempt, index) => cellsOf(attempt, traces[index]!.data!))
  const rows = [...new Set(columns.flatMap((cells) => [...cells.keys()]))].map((heading) => {
    const [a, b] = columns.map((cells) => cells.get(heading))
    return { heading, cells: [a, b], differs: a?.outcome !== b?.outcome || a?.answer !== b?.answer }
  })
  return (
    <table aria-label="Attempts" className="w-full table-fixed text-left">
      <thead>
        <tr>
          <td className="w-24" />
          {pair.map((attempt) => (
            <th key={attempt.id} className="px-2 pb-1.5 font-medium">
              <span className="flex flex-wrap items-center gap-1.5">
                Attempt {sample.attempts.indexOf(attempt) + 1}
                <VerdictBadge {...attempt} />
                {attempt.simulated && <SimulatedBadge />}
              </span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows
          .filter(({ heading, differs }) => differs || !heading.endsWith(' check'))
          .map(({ heading, cells, differs }) => (
            <tr key={heading} className={clsx('border-t align-top', differs && 'bg-warn/6')}>
              <th scope="row" className="py-1.5 pl-1 text-xs font-medium text-soft">
                {heading}
                {differs && <span className="block text-warn">differs</span>}
              </th>
              {cells.map((cell, index) => (
                <td key={index} className="px-2 py-1.5 contain-paint">
                  <CellView cell={cell} />
                </td>
              ))}
            </tr>
          ))}
      </tbody>
    </table>
  )
}
