import { Command } from 'commander'
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { availableParallelism, loadavg } from 'node:os'
import path from 'node:path'
import { z } from 'zod'
import { packageRoot } from '@/server/package-files'

const command = new Command('npm run bench -- answers')
  .description(
    'grade labelled pairs with `verievol grade` and with a peer, each in a fresh process',
  )
  .argument('<pairs>', 'JSON Lines of {gold, prediction, choices, equivalent}')
  .argument('[peer...]', 'a command that reads such lines and prints {"equivalent": …} for each')
  .passThroughOptions()
  .parse()
const [file, ...peer] = command.args as [string, ...string[]]
const cwd = process.env.INIT_CWD ?? process.cwd()

const verdictSchema = z.looseObject({ equivalent: z.boolean() })
const rowsOf = (text: string) =>
  text
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => verdictSchema.parse(JSON.parse(line)))

const pairs = rowsOf(readFileSync(path.resolve(cwd, file), 'utf8'))
// No grader sees the label.
const input = pairs
  .map((pair) => `${JSON.stringify({ ...pair, equivalent: undefined })}\n`)
  .join('')

function timed([program, ...args]: string[], input: string) {
  const start = performance.now()
  const output = execFileSync(program!, args, { cwd, input, encoding: 'utf8', maxBuffer: Infinity })
  return { output, seconds: (performance.now() - start) / 1000 }
}

function measure(grader: string[]) {
  // The median of three runs on no input is the time to start.
  const starts = [0, 1, 2].map(() => timed(grader, '').seconds).sort((a, b) => a - b)
  const startUp = starts[1]!
  const { output, seconds } = timed(grader, input)
  const work = seconds - startUp
  // Three starts may agree by luck, so their spread alone would understate the noise.
  const noise = Math.max(starts[2]! - starts[0]!, startUp / 4)
  const verdicts = rowsOf(output)
  if (verdicts.length !== pairs.length)
    throw new Error(`${grader[0]} graded ${verdicts.length} of ${pairs.length} pairs`)
  const wrong = pairs.filter((pair, i) => pair.equivalent !== verdicts[i]!.equivalent)
  const falseAccepts = wrong.filter((pair) => !pair.equivalent).length
  return {
    'right, %': +(100 * (1 - wrong.length / pairs.length)).toFixed(2),
    'false accepts': falseAccepts,
    misses: wrong.length - falseAccepts,
    'start-up, s': +startUp.toFixed(2),
    'pairs/s': work > noise ? Math.round(pairs.length / work) : null,
    'pairs/s with start-up': Math.round(pairs.length / seconds),
  }
}

const ours = measure([process.execPath, path.join(packageRoot, 'bin/verievol.js'), 'grade'])
const theirs = peer.length > 0 ? measure(peer) : null
console.log(
  `${pairs.length} pairs, ${availableParallelism()} cores, load average ${loadavg()[0]!.toFixed(1)}`,
)
console.table({ verievol: ours, ...(theirs && { peer: theirs }) })
if (ours['pairs/s'] === null || theirs?.['pairs/s'] === null)
  console.log('A rate is null where the work is lost in the noise of start-up: use more pairs.')
if (theirs) {
  for (const column of ['pairs/s', 'pairs/s with start-up'] as const) {
    const [a, b] = [ours[column], theirs[column]]
    if (a && b) console.log(`${(a / b).toFixed(1)} times the peer's ${column}.`)
  }
}
