import type { Outputs } from '../shell/api'
import { Badge, SimulatedBadge, type Tone } from '../ui/badge'
import { words } from '../ui/format'

export type Run = Outputs['runs']['progress']

export const modeNames = {
  verify: 'Verify',
  evolve: 'Evolve',
  rollouts: 'Rollouts',
  calibrate: 'Calibrate',
  rerun: 'Re-run',
}

const stateTones: Record<Run['state'], Tone> = {
  running: 'accent',
  paused: 'warn',
  done: 'good',
  cancelled: 'neutral',
}

export const failuresOf = ({ samples, tasks }: Run): number =>
  Object.values(tasks).reduce((total, { failed }) => total + failed, samples.failed)

const sum = (counts: object) => Object.values(counts).reduce((total, value) => total + value, 0)

/** How far each kind of work that the run has so far has come. */
export function phasesOf({ tasks, samples }: Run) {
  const work = {
    'Evolutions tried': tasks.evolution,
    'Samples finished': samples,
    'Samples rolled out': tasks.rollouts,
    Trials: tasks.trial,
  }
  return Object.entries(work)
    .map(([label, counts]) => ({ label, done: sum(counts) - counts.pending, total: sum(counts) }))
    .filter(({ total }) => total > 0)
}

/** The interval at which to ask again about a run. */
export const refreshing = ({ state }: Run): number | false => state === 'running' && 1500

export const dollars = (cost: number): string =>
  `$${cost < 0.1 ? cost.toPrecision(2) : cost.toFixed(2)}`

export function RunBadges({ run }: { run: Run }) {
  const flawed = run.state === 'done' && failuresOf(run) > 0
  return (
    <span className="inline-flex gap-1 tracking-normal">
      <Badge tone={flawed ? 'warn' : stateTones[run.state]}>
        {flawed ? 'Done, with failures' : words(run.state)}
      </Badge>
      {run.simulated && <SimulatedBadge />}
    </span>
  )
}
