import { start, type Stage, type Started } from './stage'

/** One app or one worker, kept between trials: starting processes is most of a trial's cost. */
export function keepStanding(stage: Stage) {
  let current: { kind: string; started: Started } | undefined
  async function stop(): Promise<void> {
    await current?.started.stop()
    current = undefined
  }
  return {
    stop,
    /** Starts it anew if it was killed. */
    async get(kind: 'app' | 'worker'): Promise<Started> {
      if (current?.kind !== kind || current.started.child.killed) await stop()
      const args = kind === 'app' ? ['serve', '--port=0'] : ['worker']
      const { started } = (current ??= { kind, started: start(stage, ...args) })
      await started.ready()
      return started
    },
  }
}
export type Standing = ReturnType<typeof keepStanding>
