import { setTimeout as sleep } from 'node:timers/promises'
import { launchRun } from '@/server/services/runs/launch'
import { followRun } from '@/server/services/runs/run-progress'
import { resultsOf, seedsToAdd, STUCK_MS, UNDISTURBED } from './evolving'
import { kill, start, type Stage, type Trial } from './stage'
import type { Standing } from './standing'
import { compare, repeats } from './tally'

export async function runTrial(stage: Stage, standing: Standing, seed: number): Promise<Trial> {
  const { wb, endpoint, random } = stage
  const addSeeds = await seedsToAdd(stage, { count: 3, seed })
  const command = (dataset: string) => start(stage, 'run', 'evolve', '--dataset', dataset)

  await addSeeds(UNDISTURBED)
  await command(UNDISTURBED).succeeded()
  const [expected, expectedCalls] = [await resultsOf(stage, UNDISTURBED), endpoint.takeCalls()]

  return async (victim, dataset) => {
    await addSeeds(dataset)
    const due = endpoint
      .untilCall(random.int(1, expectedCalls.length))
      .then(() => sleep(random.int(0, 200)))
    let killedAt
    if (victim === 'command') {
      await standing.stop()
      const running = command(dataset)
      await due
      killedAt = await kill(stage, victim, running)
      await start(stage, 'resume', '--dataset', dataset).succeeded()
    } else {
      const kind = victim === 'worker' ? 'worker' : 'app'
      const carrier = await standing.get(kind)
      const { id } = await launchRun(wb, { dataset, mode: 'evolve', endpoint: 'environment' })
      await due
      killedAt = await kill(stage, victim, carrier)
      await standing.get(kind)
      await followRun(wb, id, AbortSignal.timeout(STUCK_MS))
    }
    return {
      ...compare(expected, await resultsOf(stage, dataset)),
      ...repeats(expectedCalls, endpoint.takeCalls(), killedAt),
    }
  }
}
