import { upperBound } from './bound'

/** A drawn reject that has a blind answer. `isRight` is null until it is adjudicated. */
export interface Answered {
  failedChecks: string[]
  isRight: boolean | null
}

/** On each side, for a 95% interval. */
const RISK = 0.025

/**
 * A matching answer settles its row at once, so the settled rows alone would look too good. A row
 * that awaits a ruling is therefore wrong for the estimate and the low end, and right for the high end.
 */
function lossOf(stopped: number, rows: Answered[]) {
  const answered = rows.length
  const right = rows.filter(({ isRight }) => isRight).length
  const wrong = rows.filter(({ isRight }) => isRight === false).length
  const lost =
    answered === 0
      ? null
      : {
          estimate: Math.round((stopped * right) / answered),
          // What has been seen is certain, which narrows it where most of the rejects were drawn.
          low: Math.max(
            right,
            Math.floor(stopped * (1 - upperBound(answered - right, answered, RISK))),
          ),
          high: Math.min(
            stopped - wrong,
            Math.ceil(stopped * upperBound(answered - wrong, answered, RISK)),
          ),
        }
  return { stopped, answered, right, lost }
}

/** How many right answers the gate throws away: in all, where `check` is null, and by each check. */
export const lossesOf = (
  { population, stopped }: { population: number; stopped: Record<string, number> },
  rows: Answered[],
) => [
  { check: null, ...lossOf(population, rows) },
  ...Object.entries(stopped).map(([check, count]) => ({
    check,
    ...lossOf(
      count,
      rows.filter(({ failedChecks }) => failedChecks.includes(check)),
    ),
  })),
]
