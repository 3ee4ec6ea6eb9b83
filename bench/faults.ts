import { Command } from 'commander'
import { randomInt } from 'node:crypto'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { seededRandom } from '@/core/random'
import { wholeNumber } from '@/server/cli/support'
import { openWorkbench } from '@/server/workbench'
import { serveCountingEndpoint } from './faults/endpoint'
import { importTrial } from './faults/imports'
import { startPostgresql } from './faults/postgresql'
import { reviewTrial } from './faults/reviews'
import { runTrial } from './faults/runs'
import type { Stage } from './faults/stage'
import { keepStanding } from './faults/standing'
import { SAVING_MS } from './faults/tally'
import { workersTrial } from './faults/workers'

/** Each has an even part of the kills. Those that can use the same app come together. */
const SCENES = [
  ['run', 'engine'],
  ['review', 'engine'],
  ['review', 'app'],
  ['run', 'app'],
  ['run', 'worker'],
  ['run', 'command'],
  ['import', 'engine'],
  ['import', 'command'],
] as const
const TAKEOVER_SECONDS = 60

const options = new Command('npm run bench -- faults')
  .description('kill and freeze processes at random moments, and count what it cost (Linux)')
  .option('--kills <n>', 'how many, on the embedded engine', wholeNumber(0), 100)
  .option('--no-workers', "leave out the three workers on Debian's PostgreSQL")
  .option('--seed <n>', 'draws the same figures and moments again', wholeNumber(0))
  .parse()
  .opts<{ kills: number; workers: boolean; seed?: number }>()
const { kills, seed = randomInt(2 ** 31) } = options

async function onStage(work: (stage: Stage) => Promise<boolean>, databaseUrl?: string) {
  const home = await mkdtemp(path.join(tmpdir(), 'verievol-faults-'))
  const endpoint = await serveCountingEndpoint()
  const wb = await openWorkbench({
    home,
    databaseUrl,
    baseUrl: endpoint.baseUrl,
    model: 'practice',
  })
  try {
    if (!(await work({ wb, endpoint, random: seededRandom('faults', seed) }))) process.exitCode = 1
  } finally {
    endpoint.close()
    await wb.close()
    await rm(home, { recursive: true, force: true })
  }
}

async function killAtRandom(stage: Stage): Promise<boolean> {
  const total = { lost: 0, doubled: 0, repeatedInFlight: 0, boughtAgain: 0 }
  const standing = keepStanding(stage)
  const trials = {
    run: await runTrial(stage, standing, seed),
    import: await importTrial(stage),
    review: await reviewTrial(stage, standing),
  }
  try {
    for (let n = 0; n < kills; n++) {
      const [work, victim] = SCENES[Math.floor((n * SCENES.length) / kills)]!
      const outcome = await trials[work](victim, `kill-${n + 1}`)
      console.log(`${n + 1}. ${victim}, amid ${work}s: ${JSON.stringify(outcome)}`)
      for (const name of Object.keys(total) as (keyof typeof total)[])
        total[name] += outcome[name] ?? 0
    }
  } finally {
    await standing.stop()
  }
  console.table({ [`${kills} kills`]: total })
  return total.lost + total.doubled + total.boughtAgain === 0
}

async function killOneAndFreezeOne(stage: Stage): Promise<boolean> {
  console.log('Three workers on PostgreSQL, one killed and one frozen:')
  const outcome = await workersTrial(stage, seed)
  console.table(outcome)
  const { lost, doubled, boughtAgain, stepsLeftBehind, callsOverConcurrency } = outcome
  const slowest = Math.max(outcome.killedTakenOverInSeconds, outcome.frozenTakenOverInSeconds)
  const faults = lost + doubled + boughtAgain + stepsLeftBehind + callsOverConcurrency
  return faults === 0 && slowest <= TAKEOVER_SECONDS
}

console.log(`Seed ${seed}. A call is in flight until ${SAVING_MS} ms after its reply.`)
if (options.workers) await onStage(killOneAndFreezeOne, startPostgresql())
if (kills > 0) await onStage(killAtRandom)
