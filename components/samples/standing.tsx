import type { State, Verdict } from '@/core/review/review'
import { Badge, type Tone } from '../ui/badge'
import { words } from '../ui/format'

const verdictTones: Record<Verdict, Tone> = {
  accepted: 'good',
  rejected: 'bad',
  failed: 'warn',
  pending: 'neutral',
}

/** An imported verdict is the source's claim, and says so. */
export function VerdictBadge({ verdict, imported }: { verdict: Verdict; imported: boolean }) {
  const claimed = imported && verdict !== 'pending'
  return (
    <Badge tone={verdictTones[verdict]}>
      {claimed ? `Source says ${verdict}` : words(verdict)}
    </Badge>
  )
}

const states: Record<State, { dot: string; about: string }> = {
  in: { dot: 'border-good bg-good', about: 'Goes into training sets' },
  held: { dot: 'border-warn bg-warn/30', about: 'Kept out until a reviewer settles its doubts' },
  out: { dot: 'border-faint', about: 'Stays out of training sets' },
}

export function StateBadge({ state, overridden }: { state: State; overridden: boolean }) {
  return (
    <Badge title={states[state].about}>
      <span className={`size-2 rounded-full border ${states[state].dot}`} />
      {words(state)}
      {overridden && ', by override'}
    </Badge>
  )
}
