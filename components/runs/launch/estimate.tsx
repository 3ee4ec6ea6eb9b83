import Link from 'next/link'
import type { LaunchMode } from '@/core/run-settings'
import type { Outputs } from '../../shell/api'
import { importPath } from '../../shell/paths'
import { count, plural } from '../../ui/format'
import { dollars } from '../run-summary'

const verbs: Record<LaunchMode, string> = {
  evolve: 'evolve',
  verify: 'verify',
  rollouts: 'roll out',
  calibrate: 'calibrate on',
}

interface Props {
  dataset: string
  mode: LaunchMode
  estimate: Outputs['runs']['estimate']
}

export function Estimate({ dataset, mode, estimate }: Props) {
  const { unit, open, taken, calls, cost, measured } = estimate
  const noun = unit.slice(0, -1)
  if (open === 0) {
    return (
      <>
        No {noun} is left to {verbs[mode]}. Widen “Which seeds”, or{' '}
        <Link href={importPath(dataset)} className="link underline">
          import more
        </Link>
        .
      </>
    )
  }
  return (
    <>
      {plural(open, noun)} {open === 1 ? 'is' : 'are'} open to {verbs[mode]}.{' '}
      {taken < open ? `For ${count(taken)}, expect` : 'Expect'} about {plural(calls, 'call')}
      {cost === null
        ? '; the cost needs the endpoint’s prices.'
        : ` and ${dollars(cost)}, ${measured ? 'going by earlier runs' : 'at an assumed length of call'}.`}
    </>
  )
}
