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
import { reviewTrial } from './faults/reviews'
import { runTrial } from './faults/runs'
import { SAVING_MS } from './faults/tally'

const SCENES = [
  ['run', 'engine'],
  ['run', 'command'],
  ['import', 'engine'],
  ['run', 'worker'],
  ['import', 'command'],
  ['run', 'app'],
  ['review', 'engine'],
  ['review', 'app'],
] as const

const { kills, seed = randomInt(2 ** 31) } = new Command('npm run bench -- faults')
  .description('kill -9 at random moments on the embedded engine, and count what it cost')
  .option('--kills <n>', 'how many', wholeNumber(1), 100)
  .option('--seed <n>', 'draws the same figures and moments again', wholeNumber(0))
  .parse()
  .opts<{ kills: number; seed?: number }>()

const home = await mkdtemp(path.join(tmpdir(), 'verievol-faults-'))
const endpoint = await serveCountingEndpoint()
const wb = await openWorkbench({ home, baseUrl: endpoint.baseUrl, model: 'practice' })
const total = { lost: 0, doubled: 0, repeatedInFlight: 0, boughtAgain: 0 }
try {
  console.log(`Seed ${seed}. A call is in flight until ${SAVING_MS} ms after its reply.`)
  const stage = { wb, endpoint, random: seededRandom('faults', seed) }
  const trials = {
    run: await runTrial(stage, seed),
    import: await importTrial(stage),
    review: await reviewTrial(stage),
  }
  for (let n = 0; n < kills; n++) {
    const [work, victim] = SCENES[n % SCENES.length]!
    const outcome = await trials[work](victim, `kill-${n + 1}`)
    console.log(`${n + 1}. ${victim}, amid ${work}s: ${JSON.stringify(outcome)}`)
    for (const name of Object.keys(total) as (keyof typeof total)[])
      total[name] += outcome[name] ?? 0
  }
  console.table({ [`${kills} kills`]: total })
  if (total.lost + total.doubled + total.boughtAgain > 0) process.exitCode = 1
} finally {
  endpoint.close()
  await wb.close()
  await rm(home, { recursive: true, force: true })
}
