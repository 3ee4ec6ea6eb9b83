import { Command } from 'commander'
import { randomInt } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { availableParallelism, loadavg, tmpdir } from 'node:os'
import path from 'node:path'
import { seededRandom } from '@/core/random'
import { wholeNumber } from '@/server/cli/support'
import { readAddress } from '@/server/db/embedded/folder'
import { openWorkbench } from '@/server/workbench'
import { startPostgresql } from './faults/postgresql'
import { start } from './faults/stage'
import { compare } from './faults/tally'
import { dataset, fill, IMPORTED, WITH_TRACES } from './team/fill'
import { apiAs, BROWSING, review } from './team/reviewer'
import { openTimings } from './team/timings'

const SERVER_SETTINGS = ['shared_buffers=1GB', 'max_wal_size=8GB']
/** How long a reviewer looks at a sample. The first is a quick person's pace. */
const PACES = { 'two seconds a sample': 2000, 'no pause at all': 0 }

const options = new Command('npm run bench -- team')
  .description("many reviewers at once on a large dataset, on Debian's PostgreSQL (Linux)")
  .option('--samples <n>', 'how many', wholeNumber(IMPORTED), 1_000_000)
  .option('--reviewers <n>', 'how many', wholeNumber(1, 500), 20)
  .option('--seconds <n>', 'at each pace', wholeNumber(1), 30)
  .option('--embedded', 'on the embedded engine instead')
  .option('--seed <n>', 'draws the same corpus again', wholeNumber(0))
  .parse()
  .opts<{ samples: number; reviewers: number; seconds: number; embedded?: true; seed?: number }>()
const { reviewers, embedded, seed = randomInt(2 ** 31) } = options

const secondsSince = (time: number) => Number(((performance.now() - time) / 1000).toFixed(1))
const peakMegabytes = (pid: number) =>
  Math.round(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024)

async function stage<T>(title: string, work: () => Promise<T>): Promise<T> {
  const started = performance.now()
  const result = await work()
  console.log(`${title}: ${secondsSince(started)} s`)
  return result
}

console.log(`Seed ${seed}, ${availableParallelism()} cores at load ${loadavg()[0]!.toFixed(1)}.
Method: ${IMPORTED} made-up samples go through the real importer and are then multiplied in SQL; the
first ${WITH_TRACES} have traces. ${reviewers} reviewers share one queue of one app, through the review
screen's tRPC calls, and look at the list after ${100 * BROWSING}% of their verdicts. No browser runs and no
image is fetched. Reviewers, app and database share this machine. Times are in milliseconds.
Database: ${embedded ? 'the embedded engine' : `PostgreSQL with ${SERVER_SETTINGS.join(', ')}`}.\n`)

const home = await mkdtemp(path.join(tmpdir(), 'verievol-team-'))
const databaseUrl = embedded ? undefined : startPostgresql(...SERVER_SETTINGS)
const wb = await openWorkbench({ home, databaseUrl })
let app
try {
  const entries = await stage('Filling the database', () => fill(wb, options.samples, seed))
  const { ready, child } = (app = start({ wb }, 'serve', '--port=0'))
  const { url } = await stage('Starting the app', ready)
  const samples = await stage('Building the browse index', () =>
    apiAs(url, 'first').samples.count.query({ dataset, filter: {} }),
  )

  const acknowledged: string[] = []
  const failures: string[] = []
  for (const [pace, thinkMs] of Object.entries(PACES)) {
    const shift = { entries, thinkMs, timings: openTimings() }
    const [started, ended] = [performance.now(), AbortSignal.timeout(1000 * options.seconds)]
    // Each pace has its own names, since the queue gives a reviewer their own verdicts again.
    const verdicts = await Promise.all(
      Array.from({ length: reviewers }, (_, n) =>
        review({
          ...shift,
          ended,
          api: apiAs(url, `r${thinkMs}-${n}`),
          random: seededRandom(pace, seed, n),
        }),
      ),
    ).then((all) => all.flat())
    const rate = verdicts.length / secondsSince(started)
    console.log(`\nWith ${pace}: ${rate.toFixed(1)} verdicts a second`)
    console.table(shift.timings.table())
    acknowledged.push(...verdicts)
    failures.push(...shift.timings.failures)
  }

  const stored = await wb.db.review.findMany({ select: { id: true, sampleId: true } })
  const faults = {
    'verdicts lost': compare(
      acknowledged,
      stored.map(({ id }) => id),
    ).lost,
    collisions: stored.length - new Set(stored.map(({ sampleId }) => sampleId)).size,
    'failed calls': failures.length,
  }
  console.table({
    samples,
    verdicts: acknowledged.length,
    ...faults,
    "the app's peak memory, MB": peakMegabytes(child.pid!),
    ...(embedded && {
      "the engine's, with the filling, MB": peakMegabytes(readAddress(home)!.pid),
    }),
  })
  for (const failure of new Set(failures)) console.error(failure)
  if (Object.values(faults).some(Boolean)) process.exitCode = 1
} finally {
  await app?.stop()
  await wb.close()
  await rm(home, { recursive: true, force: true })
}
