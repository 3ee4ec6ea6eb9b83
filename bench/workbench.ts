import { Command } from 'commander'
import { randomInt } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { mkdir, rm } from 'node:fs/promises'
import { availableParallelism, loadavg, tmpdir } from 'node:os'
import path from 'node:path'
import { wholeNumber } from '@/server/cli/support'
import type { Contestant, Place } from './workbench/contestant'
import { writeCorpus } from './workbench/corpus'
import { startLabelStudio } from './workbench/label-studio'
import { measure } from './workbench/measure'
import { startMlflow } from './workbench/mlflow'
import { startOurs } from './workbench/ours'
import { OURS, printMethods, printResults, type Results } from './workbench/report'

interface Options {
  sizes: number[]
  loadLimit: number
  labelStudio?: string
  mlflow?: string
  ours: boolean
  seed?: number
  port: number
}

const sizesIn = (list: string) =>
  list
    .split(',')
    .map(wholeNumber(500, 9_999_999))
    .sort((a, b) => a - b)

const options = new Command('npm run bench -- workbench')
  .description('time import, export, browsing and review beside Label Studio and MLflow (Linux)')
  .option('--sizes <n,n>', 'how many samples', sizesIn, [25_000, 250_000])
  .option('--label-studio <command>', 'its label-studio command, by name or full path')
  .option('--mlflow <command>', 'its mlflow command, by name or full path')
  .option('--no-ours', 'measure only the peers')
  .option(
    '--load-limit <seconds>',
    'a peer is measured on what it loads in this time',
    wholeNumber(1),
    600,
  )
  .option('--seed <n>', 'makes the same samples again (default: a fresh one)', wholeNumber(0))
  .option('--port <port>', 'on which each contestant serves in turn', wholeNumber(1, 65_535), 4450)
  .addHelpText('after', '\nA peer whose command is not given is left out. Allow 12 GB in TMPDIR.')
  .parse()
  .opts<Options>()
const { sizes, loadLimit, labelStudio, mlflow, port, seed = randomInt(2 ** 31) } = options

const contestants: Record<string, (place: Place) => Promise<Contestant>> = {
  ...(options.ours && { [OURS]: startOurs }),
  ...(labelStudio && { 'Label Studio': (place) => startLabelStudio(labelStudio, place) }),
  ...(mlflow && { MLflow: (place) => startMlflow(mlflow, place) }),
}

console.log(`Seed ${seed}, ${availableParallelism()} cores at load ${loadavg()[0]!.toFixed(1)}.`)
const root = mkdtempSync(path.join(tmpdir(), 'verievol-workbench-'))
process.once('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }))
// A plain exit also stops the server that is running.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1))

const [corpus, folder] = [path.join(root, 'corpus'), path.join(root, 'contestant')]
const results: Results = {}
const outOfTime = new Set<string>()
for (const size of sizes) {
  console.error(`Writing ${size} samples…`)
  const entries = await writeCorpus(corpus, { count: size, seed })
  for (const [name, start] of Object.entries(contestants)) {
    // It would stop at the same row again, so its figures stand.
    if (outOfTime.has(name)) continue
    console.error(`${name}…`)
    await mkdir(folder)
    const contestant = await start({ folder, port, corpus })
    const result = await measure(contestant, entries, { seed, loadLimit }).finally(contestant.stop)
    await rm(folder, { recursive: true })
    results[name] = result
    if (result.rows < size) outOfTime.add(name)
    if (result.failures.length > 0) process.exitCode = 1
  }
  printResults(size, results)
}
printMethods(results, loadLimit)
