import { setTimeout as sleep } from 'node:timers/promises'
import { addExampleSeeds } from '@/server/services/example'
import { launchRun } from '@/server/services/launch'
import { followRun } from '@/server/services/run-progress'
import { kill, query, start, type Stage, type Trial } from './stage'
import { compare, repeats } from './tally'

export const UNDISTURBED = 'undisturbed'
const STUCK_MS = 600_000

/** The same seeds evolve alike, so an undisturbed run says what every other must come to. */
export async function runTrial(stage: Stage, seed: number): Promise<Trial> {
  const { wb, endpoint, random } = stage
  const addSeeds = (dataset: string) => addExampleSeeds(wb, { dataset, count: 3, seed })
  const command = (dataset: string) => start(stage, 'run', 'evolve', '--dataset', dataset)
  async function results(name: string): Promise<string[]> {
    const attempts = await query(stage, () =>
      wb.db.attempt.findMany({
        where: { sample: { dataset: { name } } },
        select: { verdict: true, answer: true, sample: { select: { question: true } } },
      }),
    )
    return attempts.map((attempt) => JSON.stringify(attempt))
  }

  await addSeeds(UNDISTURBED)
  await command(UNDISTURBED).succeeded()
  const [expected, expectedCalls] = [await results(UNDISTURBED), endpoint.takeCalls()]

  return async (victim, dataset) => {
    await addSeeds(dataset)
    const due = endpoint
      .untilCall(random.int(1, expectedCalls.length))
      .then(() => sleep(random.int(0, 200)))
    let killedAt
    if (victim === 'command') {
      const running = command(dataset)
      await due
      killedAt = await kill(stage, victim, running)
      await start(stage, 'resume', '--dataset', dataset).succeeded()
    } else {
      const carrier = () => start(stage, ...(victim === 'app' ? ['serve', '--port=0'] : ['worker']))
      let carrying = carrier()
      await carrying.ready()
      const { id } = await launchRun(wb, { dataset, mode: 'evolve', endpoint: 'environment' })
      await due
      killedAt = await kill(stage, victim, carrying)
      if (victim !== 'engine') carrying = carrier()
      await followRun(wb, id, AbortSignal.timeout(STUCK_MS))
      await carrying.stop()
    }
    return {
      ...compare(expected, await results(dataset)),
      ...repeats(expectedCalls, endpoint.takeCalls(), killedAt),
    }
  }
}
