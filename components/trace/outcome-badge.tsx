import { Badge, type Tone } from '../ui/badge'
import { words } from '../ui/format'

const toneOf: Record<string, Tone> = {
  pass: 'good',
  passed: 'good',
  confirmed: 'good',
  unrefuted: 'good',
  fail: 'bad',
  failed: 'bad',
  contradicted: 'bad',
  refuted: 'bad',
  error: 'warn',
  unavailable: 'warn',
  unsound: 'warn',
  unsure: 'warn',
  abstained: 'warn',
  revise: 'warn',
  rethink: 'warn',
}

/** The status, outcome or action of an event. */
export function OutcomeBadge({ outcome }: { outcome: string }) {
  return <Badge tone={toneOf[outcome]}>{words(outcome)}</Badge>
}
