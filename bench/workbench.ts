import { Command } from 'commander'
import { randomInt } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { mkdir, rm } from 'node:fs/promises'
import { availableParallelism, loadavg, tmpdir } from 'node:os'
import path from 'node:path'
import { messageOf } from '@/core/errors'
import { wholeNumber } from '@/server/cli/support'
import type { Contestant, Place } from './workbench/contestant'
import { writeParts } from './workbench/corpus'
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
  [...new Set(list.split(',').map(wholeNumber(500, 9_999_999)))].sort((a, b) => a - b)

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

const folder = path.join(root, 'contestant')
const parts = sizes.map((through) => ({
  through,
  folder: path.join(root, `corpus-${through}`),
  results: {} as Results,
}))
const corpus = parts[0]!.folder
console.error(`Writing ${sizes.at(-1)} samples…`)
const entries = await writeParts(parts, { seed })

async function runThrough(name: string, contestant: Contestant) {
  const loaded = { rows: 0, seconds: 0 }
  let result: Results[string] | undefined
  for (const { through, folder: part, results } of parts) {
    console.error(`${name}, ${through} samples…`)
    // A peer that is out of time takes no further rows, so its figures stand.
    if (!result || contestant.own || loaded.seconds < loadLimit)
      result = await measure(contestant, { entries, corpus, part, loaded, seed, loadLimit })
    results[name] = result
    if (result.failures.length > 0) process.exitCode = 1
    printResults(through, results, ', so far')
  }
}

for (const [name, start] of Object.entries(contestants)) {
  await mkdir(folder)
  try {
    const contestant = await start({ folder, port, corpus })
    await runThrough(name, contestant).finally(contestant.stop)
  } catch (error) {
    const failed = { version: '', method: 'it broke off.', rows: 0, figures: {} }
    for (const { results } of parts) results[name] ??= { ...failed, failures: [messageOf(error)] }
    console.error(error)
    process.exitCode = 1
  }
  await rm(folder, { recursive: true })
}
for (const { through, results } of parts) printResults(through, results)
printMethods(parts[0]!.results, loadLimit)
