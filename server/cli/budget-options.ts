import { InvalidArgumentError, type Command } from 'commander'
import { wholeNumber } from './support'

function dollars(text: string): number {
  const amount = /^\$?(\d+\.?\d*|\.\d+)$/.exec(text)?.[1]
  if (Number(amount) > 0) return Number(amount)
  throw new InvalidArgumentError('It must be an amount above 0, such as 12.50.')
}

/** Each counts the whole run, also what it used before a pause. */
export const withBudgetOptions = (command: Command): Command =>
  command
    .option('--max-calls <n>', 'pause at this many model calls', wholeNumber(1))
    .option('--max-total-tokens <n>', 'pause short of this many tokens', wholeNumber(1, 1e15))
    .option('--max-cost <dollars>', 'pause short of this cost', dollars)
