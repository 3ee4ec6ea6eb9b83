import clsx from 'clsx'
import Link from 'next/link'
import { runPath } from '../shell/paths'
import { MathText } from '../text/math-text'
import { Badge, SimulatedBadge } from '../ui/badge'
import { Button } from '../ui/button'
import { when } from '../ui/format'
import { VerdictBadge } from '../samples/standing'
import { describeReview } from './describe-review'
import type { Sample } from './sample'
import type { Sheet } from './sheets/sheets'
import { useReviews } from './use-reviews'

interface Props {
  dataset: string
  sample: Sample
  onUndo: (review: { id: string; attemptId: number }) => void
  onSheet: (sheet: Sheet) => void
}

export function History({ dataset, sample, onUndo, onSheet }: Props) {
  const reviews = useReviews(sample)
  const { attempts } = sample
  if (!reviews.length && attempts.length < 2) return null
  const row = 'flex h-6.5 items-center gap-2 whitespace-nowrap'
  return (
    <section
      aria-label="History"
      className="grid shrink-0 grid-cols-[3.75rem_1fr] gap-1 border-t pt-1.5"
    >
      <h2 className="caption pt-1">History</h2>
      <ul tabIndex={0} className="max-h-20 min-w-0 overflow-y-auto">
        {reviews.toReversed().map((review) => (
          <li key={review.id} className={row}>
            <span
              className={clsx('truncate font-medium', review.undone && 'text-faint line-through')}
            >
              <MathText>{describeReview(review)}</MathText>
            </span>
            {review.ruling && <Badge tone="accent">Ruling</Badge>}
            <span className="flex-1 text-xs text-faint">
              {review.createdAt
                ? `${review.reviewer} · ${when(review.createdAt)}`
                : 'Not saved yet'}
              {review.attemptId !== sample.attempt?.id && ' · on another attempt'}
            </span>
            {review.undone ? (
              <Badge>Undone</Badge>
            ) : (
              review.reviewer === sample.reviewer &&
              review.decision !== 'blind-answer' && (
                <Button small variant="quiet" onClick={() => onUndo(review)}>
                  Undo this
                </Button>
              )
            )}
          </li>
        ))}
        {attempts.length > 1 &&
          attempts.toReversed().map((attempt, index) => (
            <li key={attempt.id} className={row}>
              <span className="font-medium">Attempt {attempts.length - index}</span>
              <VerdictBadge verdict={attempt.verdict} imported={attempt.imported} />
              {attempt.simulated && <SimulatedBadge />}
              <span className="truncate">
                <MathText answer>{attempt.answer ?? ''}</MathText>
              </span>
              <span className="flex-1 text-xs text-faint">
                {attempt.run && (
                  <Link href={runPath(dataset, attempt.run.id)} className="hover:underline">
                    Run {attempt.run.id}
                  </Link>
                )}
                {attempt.id === sample.attempt?.id && ' · on screen'}
              </span>
              {attempt.id !== sample.attempt?.id && (
                <Button
                  small
                  variant="quiet"
                  onClick={() => onSheet({ kind: 'diff', attemptId: attempt.id })}
                >
                  Compare
                </Button>
              )}
              <Button
                small
                variant="quiet"
                onClick={() => onSheet({ kind: 'trace', attemptId: attempt.id })}
              >
                Trace
              </Button>
            </li>
          ))}
      </ul>
    </section>
  )
}
