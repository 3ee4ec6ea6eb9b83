import { Command } from 'commander'
import { InputError } from '@/core/errors'
import type { GradedLine } from '@/server/reward/grade-lines'
import { clearProgress, jsonOption, printResult, printTrouble, showProgress } from './support'

async function gradeStdin({ json }: { json?: boolean }): Promise<void> {
  if (process.stdin.isTTY) {
    throw new InputError('Pipe JSON Lines of {"gold", "prediction", "choices"} to this command.')
  }
  // `verievol grade | head` closes the pipe early, which is no failure.
  process.stdout.on('error', (error) => process.exit(error.code === 'EPIPE' ? 0 : 1))
  const { gradeLines } = await import('@/server/reward/grade-lines')
  const results: GradedLine[] = []
  const counts = { pairs: 0, equivalent: 0, unreadable: 0 }
  for await (const result of gradeLines(process.stdin)) {
    if (json) results.push(result)
    else process.stdout.write(`${JSON.stringify(result)}\n`)
    if (result.equivalent) counts.equivalent++
    if ('error' in result && ++counts.unreadable <= 10) printTrouble(result.error)
    if (++counts.pairs % 1000 === 0 && (json || !process.stdout.isTTY))
      showProgress(`Graded ${counts.pairs}`)
  }
  clearProgress()
  if (json) printResult({ json }, { ...counts, results })
  if (counts.unreadable > 0) process.exitCode = 2
}

export const gradeCommand = (): Command =>
  new Command('grade')
    .description('grade JSON Lines of {gold, prediction, choices?, contract?} from stdin')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
Prints one {equivalent, outcome, reason, answer} a line, in the order of the input.
A line that cannot be read gets {equivalent: false, error}, and the exit code is 2.`,
    )
    .action(gradeStdin)
