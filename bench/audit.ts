import { Command, Option } from 'commander'
import { randomInt } from 'node:crypto'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { wholeNumber } from '@/server/cli/support'
import { measureCopies } from './audit/copies'
import { measureQueue } from './audit/queue'
import { measureScale } from './audit/scale'

interface Seeded {
  seed: number
}

const seedOption = () =>
  new Option('--seed <n>', 'repeats an earlier run')
    .argParser(wholeNumber(0))
    .default(randomInt(2 ** 31), 'a fresh one')

const program = new Command('npm run bench -- audit')

program
  .command('scale', { isDefault: true })
  .description('time what-if, the queue and the contamination check')
  .argument('[sizes...]', 'numbers of samples', ['25000', '250000'])
  .addOption(seedOption())
  .action(async (sizes: string[], { seed }: Seeded) => {
    for (const count of sizes.map(wholeNumber(100))) {
      const home = await mkdtemp(path.join(tmpdir(), 'verievol-audit-'))
      await measureScale(home, count, seed).finally(() => rm(home, { recursive: true }))
    }
  })

program
  .command('queue')
  .description("count the simulated model's wrong labels in the first tenth of the queue")
  .argument('[seeds]', 'practice figures to evolve', wholeNumber(10), 1000)
  .addOption(seedOption())
  .action((count: number, { seed }: Seeded) => measureQueue(count, seed))

program
  .command('copies')
  .description('count the altered copies that are found, and the distinct figures that are paired')
  .argument('<folder>', 'holds distinct figures, at any depth')
  .addOption(seedOption())
  .action((folder: string, { seed }: Seeded) => measureCopies(folder, seed))

await program.parseAsync()
