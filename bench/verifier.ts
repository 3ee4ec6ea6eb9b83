import { Command } from 'commander'
import { randomInt } from 'node:crypto'
import { mkdtemp, rm } from 'node:fs/promises'
import { availableParallelism, loadavg, tmpdir } from 'node:os'
import path from 'node:path'
import { wholeNumber } from '@/server/cli/support'
import { importSeeds, verifySeeds } from './verifier/ours'
import { runPeer } from './verifier/peer'
import { printReport } from './verifier/report'
import { drawSeeds, SIZES } from './verifier/seeds'

const SLOTS = 64
const SLOW_MS = 5000
/** At two calls each, these never fill the slots. */
const UNQUEUED = 12

interface Options {
  latency: number
  samples: number
  seed?: number
  peer?: string
  peerMock?: string
  peerProcesses: number
}

const command = new Command('npm run bench -- verifier')
  .description("time a verify run beside the paper's released code, on a simulated model (Linux)")
  .option('--latency <ms>', 'of each model call', wholeNumber(1), 200)
  .option('--samples <n>', 'how many seeds we verify', wholeNumber(UNQUEUED), 240)
  .option('--seed <n>', 'draws the same figures again (default: a fresh one)', wholeNumber(0))
  .option('--peer <command>', 'runs it, given {baseUrl}, {tasks}, {schema} and {output}')
  .option('--peer-mock <command>', 'serves its model, given {port}, {latency} and {log}')
  .option(
    '--peer-processes <n>',
    'each verifies one seed of each size',
    wholeNumber(1),
    availableParallelism() + 1,
  )
  .addHelpText(
    'after',
    `
The mock logs a JSON line as each call arrives: t (seconds), key (the question) and text_bytes.
Without --peer, ours is measured alone.`,
  )
  .parse()
const options = command.opts<Options>()
const { latency: latencyMs, seed = randomInt(2 ** 31), peer, peerMock, peerProcesses } = options
if (!peer !== !peerMock) command.error('Give both --peer and --peer-mock, or neither.')
const peerSamples = peer ? peerProcesses * SIZES.length : 0

function stage<T>(title: string, work: () => Promise<T>): Promise<T> {
  console.error(`${title}…`)
  return work()
}

console.log(
  `Seed ${seed}, ${latencyMs} ms a call, ${availableParallelism()} cores at load ${loadavg()[0]!.toFixed(1)}.`,
)
const folder = await mkdtemp(path.join(tmpdir(), 'verievol-verifier-'))
try {
  const count = Math.max(options.samples, peerSamples)
  const seeds = await stage('Drawing seeds', () => drawSeeds(folder, count, seed))
  const slow = { latencyMs: SLOW_MS, slots: SLOTS }
  printReport({
    slots: SLOTS,
    imported: await stage('Importing', () => importSeeds(folder, seeds)),
    fast: await stage('Verifying', () => verifySeeds(folder, seeds, { latencyMs, slots: SLOTS })),
    unqueued: await stage(`Verifying a few at ${SLOW_MS} ms a call`, () =>
      verifySeeds(folder, seeds.slice(0, UNQUEUED), slow),
    ),
    crowded: await stage(`Verifying all at ${SLOW_MS} ms a call`, () =>
      verifySeeds(folder, seeds, slow),
    ),
    peer:
      peer && peerMock
        ? await stage('Running the peer', () =>
            runPeer(
              folder,
              seeds.slice(0, peerSamples),
              { command: peer, mock: peerMock, processes: peerProcesses },
              latencyMs,
            ),
          )
        : undefined,
  })
} finally {
  await rm(folder, { recursive: true })
}
