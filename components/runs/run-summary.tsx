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

/** How far each of a run's phases has come. Only an evolve run has seeds to work through. */
export function phasesOf({ tasks, samples }: Run) {
  const phase = (counts: { pending: number }) => ({
    done: sum(counts) - counts.pending,
    total: sum(counts),
  })
  return { seeds: phase(tasks.evolution), samples: phase(samples) }
}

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
