import clsx from 'clsx'
import { eventsOf, isUnder, type EventOf } from '@/core/trace/events'
import { clusterHypotheses, sameAnswer } from '@/core/verify/clusters'
import { REVISION } from '@/core/verify/final-answer'
import { MathText } from '../text/math-text'
import { OutcomeBadge } from '../trace/outcome-badge'
import { plural, words } from '../ui/format'
import { AnswerText } from './answer'
import type { Attempt, Sample } from './sample'
import { Claims } from './spotlight'

type Hypothesis = EventOf<'hypothesis'>

const isFresh = (path: string) => isUnder(path, REVISION)

/** Models part their steps with blank lines, which would take half of a small pane. */
export const compact = (text: string): string => text.replaceAll(/\n\s*\n/g, '\n')

export function solverName(path: string): string {
  const name = path.split('/').at(-1) ?? path
  return words(isFresh(path) ? `fresh ${name}` : name)
}

function Solver({
  hypothesis,
  groupAnswer,
}: {
  hypothesis: Hypothesis
  groupAnswer: string | null
}) {
  const { path, status, answer, confidence, reasoning, evidence } = hypothesis
  return (
    <div className="flex min-w-0 flex-col gap-1 px-2.5 py-1.5">
      <h4 className="flex shrink-0 items-center gap-x-1.5 max-xl:flex-wrap text-xs whitespace-nowrap">
        <span className="truncate font-medium">{solverName(path)}</span>
        {status === 'answered' ? (
          <span title="Confidence" className="text-faint tabular-nums">
            {confidence.toFixed(2)}
          </span>
        ) : (
          <OutcomeBadge outcome={status} />
        )}
        {answer !== null && answer.toUpperCase() !== groupAnswer?.toUpperCase() && (
          <span className="truncate text-faint">
            wrote <MathText answer>{answer}</MathText>
          </span>
        )}
      </h4>
      <div tabIndex={0} className="min-h-0 flex-1 space-y-1.5 overflow-auto contain-paint">
        <p className="whitespace-pre-line text-soft">
          <MathText>{compact(reasoning)}</MathText>
        </p>
        {evidence.map(
          ({ what, value, region }, index) =>
            !region &&
            !reasoning.includes(value) && (
              <p key={index} className="text-xs text-faint">
                <MathText>{`${what}: ${value}`}</MathText>
              </p>
            ),
        )}
      </div>
      <Claims path={path} />
    </div>
  )
}

/** The solvers side by side, grouped by equivalent answer. */
export function Solvers({ sample, attempt }: { sample: Sample; attempt: Attempt }) {
  const hypotheses = eventsOf(attempt.events, 'hypothesis')
  const silent = hypotheses.filter(({ answer }) => answer === null)
  const groups = [
    ...clusterHypotheses(hypotheses, sample.contract),
    ...(silent.length ? [{ answer: null, members: silent }] : []),
  ]
  if (!groups.length) {
    return (
      <p className="shrink-0 rounded-lg border border-dashed border-edge px-3 py-2 text-faint">
        Solvers are absent from this trace.
      </p>
    )
  }
  const isFinal = (answer: string | null) =>
    answer !== null &&
    attempt.answer !== null &&
    sameAnswer(answer, attempt.answer, sample.contract)
  return (
    <section
      aria-label="Solvers"
      className={clsx(
        'flex min-h-26 gap-2 has-[button]:min-h-32 max-xl:max-h-64 max-xl:shrink-0',
        hypotheses.length > 3 && 'text-xs',
      )}
    >
      {groups
        .toSorted((a, b) => Number(isFinal(b.answer)) - Number(isFinal(a.answer)))
        .map((group) => (isFinal(group.answer) ? { ...group, answer: attempt.answer } : group))
        .map(({ answer, members }) => (
          <div
            key={members[0]?.path}
            role="group"
            aria-label={answer === null ? 'No answer' : `Answer ${answer}`}
            style={{ flexGrow: members.length }}
            className={clsx(
              'flex min-w-0 basis-0 flex-col overflow-hidden rounded-lg border',
              isFinal(answer) && 'border-accent/50',
            )}
          >
            <h3
              className={clsx(
                'flex min-h-7 shrink-0 items-center justify-between gap-2 border-b px-2.5',
                isFinal(answer) ? 'bg-accent/8' : 'bg-sunken',
              )}
            >
              <span title={answer ?? undefined} className="line-clamp-1 text-sm font-semibold">
                {answer === null ? (
                  'No answer'
                ) : (
                  <AnswerText answer={answer} choices={sample.choices} />
                )}
              </span>
              <span className="shrink-0 text-xs text-faint">
                {plural(members.length, 'solver')}
              </span>
            </h3>
            <div className="grid min-h-0 flex-1 auto-cols-fr grid-flow-col grid-rows-1 divide-x">
              {members
                .toSorted((a, b) => Number(isFresh(a.path)) - Number(isFresh(b.path)))
                .map((member) => (
                  <Solver key={member.path} hypothesis={member} groupAnswer={answer} />
                ))}
            </div>
          </div>
        ))}
    </section>
  )
}
