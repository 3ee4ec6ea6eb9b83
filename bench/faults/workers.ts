import { mkdtemp } from 'node:fs/promises'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { launchRun } from '@/server/services/runs/launch'
import { followRun } from '@/server/services/runs/run-progress'
import { resultsOf, seedsToAdd, STUCK_MS, UNDISTURBED } from './evolving'
import { kill, start, type Stage, type Started } from './stage'
import { compare, mostAtOnce, repeats } from './tally'

const SEEDS = 24
const CONCURRENCY = 6

async function until<T>(find: () => Promise<T | null | false>): Promise<T> {
  for (const signal = AbortSignal.timeout(STUCK_MS); ; await sleep(50, null, { signal })) {
    const found = await find()
    if (found) return found
  }
}

/** Three workers share one run. One is killed; one is frozen, and woken once it is taken over. */
export async function workersTrial(stage: Stage, seed: number) {
  const { wb, endpoint, random } = stage
  const addSeeds = await seedsToAdd(stage, { count: SEEDS, seed })
  const launch = async (dataset: string) => {
    await addSeeds(dataset)
    const request = { dataset, endpoint: 'environment', concurrency: CONCURRENCY }
    return (await launchRun(wb, { ...request, mode: 'evolve' })).id
  }
  const finish = (id: number) => followRun(wb, id, AbortSignal.timeout(STUCK_MS))
  // As on a machine of its own, where no lock in the temporary folder tells of another's death.
  const addWorker = async () =>
    start({ wb, temporary: await mkdtemp(path.join(wb.env.home, 'tmp-')) }, 'worker')
  const workers = await Promise.all([addWorker(), addWorker(), addWorker()])
  const [killed, frozen, survivor] = workers
  await Promise.all(workers.map(({ ready }) => ready()))

  await finish(await launch(UNDISTURBED))
  const [expected, expectedCalls] = [await resultsOf(stage, UNDISTURBED), endpoint.takeCalls()]

  const due = endpoint.untilCall(random.int(CONCURRENCY, Math.floor(expectedCalls.length / 3)))
  const runId = await launch('disturbed')
  const callingShare = ({ child }: Started) =>
    wb.db.share.findFirst({
      where: { runId, worker: { endsWith: ` ${child.pid}` }, inFlight: { gt: 0 } },
    })
  const secondsToTakeOver = async ({ id }: { id: string }, since: number) => {
    await until(async () => (await wb.db.share.count({ where: { id } })) === 0)
    return Math.round((performance.now() - since) / 1000)
  }
  await due
  await until(() => callingShare(survivor))
  const killedShare = await until(() => callingShare(killed))
  const killedAt = await kill(stage, 'worker', killed)
  const frozenShare = await until(() => callingShare(frozen))
  frozen.child.kill('SIGSTOP')
  const frozenAt = performance.now()
  const [killedTakenOverInSeconds, frozenTakenOverInSeconds] = await Promise.all([
    secondsToTakeOver(killedShare, killedAt),
    secondsToTakeOver(frozenShare, frozenAt),
  ])
  await until(() => callingShare(survivor))
  frozen.child.kill('SIGCONT')
  const wokenAt = performance.now()
  await finish(runId)
  await Promise.all([frozen.stop(), survivor.stop()])

  const calls = endpoint.takeCalls()
  return {
    samples: expected.length,
    calls: expectedCalls.length,
    ...compare(expected, await resultsOf(stage, 'disturbed')),
    // A call that had its slot at the freeze, and was not sent yet, goes out on waking.
    ...repeats(expectedCalls, calls, killedAt, frozenAt, wokenAt),
    stepsLeftBehind: await wb.db.step.count(),
    callsOverConcurrency: Math.max(
      0,
      mostAtOnce([...expectedCalls, ...calls.filter(({ start }) => start < wokenAt)]) - CONCURRENCY,
    ),
    killedTakenOverInSeconds,
    frozenTakenOverInSeconds,
  }
}
