import { Command } from 'commander'
import { randomInt } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { availableParallelism, loadavg, tmpdir } from 'node:os'
import path from 'node:path'
import { messageOf } from '@/core/errors'
import { wholeNumber } from '@/server/cli/support'
import { browsing } from './features/browsing'
import { exporting } from './features/exporting'
import { grading } from './features/grading'
import { importing } from './features/importing'
import { keeping, starting } from './features/keeping'
import { reportOf, type Result } from './features/report'
import { running } from './features/running'
import { openStage, type Feature } from './features/stage'
import { tools } from './features/tools'

/** Those that change the samples come after those that count them. */
const features: Feature[] = [
  ...tools,
  ...grading,
  ...starting,
  ...importing,
  ...exporting,
  ...browsing,
  ...running,
  ...keeping,
]

const options = new Command('npm run bench -- features')
  .description('time each feature through each interface, at two sizes (Linux)')
  .option('--size <rows>', 'of the small input', wholeNumber(40, 100_000), 50)
  .option('--small-only', 'leave out the input that is ten times larger')
  .option('--only <words>', 'features whose name or interface holds one of these, by commas')
  .option('--seed <n>', 'makes the same inputs again (default: a fresh one)', wholeNumber(0))
  .option('--port <port>', 'the first of three', wholeNumber(1, 65_533), 4460)
  .addHelpText('after', `\nFeatures: ${[...new Set(features.map(({ name }) => name))].join(', ')}.`)
  .parse()
  .opts<{ size: number; smallOnly?: boolean; only?: string; seed?: number; port: number }>()
const { size, port, only = '', seed = randomInt(2 ** 31) } = options

const chosen = features.filter(({ name, via }) =>
  only
    .split(',')
    .some((word) => `${name} ${via}`.toLowerCase().includes(word.trim().toLowerCase())),
)
if (chosen.length === 0) {
  console.error(`No feature fits "${only}". --help lists them.`)
  process.exit(2)
}

console.log(`Seed ${seed}, ${availableParallelism()} cores at load ${loadavg()[0]!.toFixed(1)}.`)
const root = mkdtempSync(path.join(tmpdir(), 'verievol-features-'))
process.once('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }))
// A plain exit also stops the servers that are running.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1))

const sizes = options.smallOnly ? [size] : [size, 10 * size]
const results = chosen.map((feature): Result => ({ feature, figures: [] }))
for (const [index, rows] of sizes.entries()) {
  const folder = path.join(root, `${rows}`)
  const stage = openStage({ folder, rows, port, seed: seed + index })
  for (const result of results) {
    const { name, via, measure } = result.feature
    console.error(`${rows} rows: ${name} (${via})`)
    try {
      result.figures[index] = await measure(stage)
    } catch (error) {
      result.failure ??= `at ${rows} rows: ${messageOf(error).slice(0, 600)}`
      process.exitCode = 1
    }
  }
  await stage.close()
  await rm(folder, { recursive: true, force: true, maxRetries: 5 })
}
console.log(reportOf(results))
console.log(`\nThe whole took ${Math.round(performance.now() / 1000)} s.`)
