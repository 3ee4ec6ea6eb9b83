import { Command } from 'commander'
import { InputError } from '@/core/errors'
import { certificateCommand } from './audit-certificate'
import { contaminationCommands } from './audit-contamination'
import { whatIfCommand } from './audit-what-if'
import { jsonOption, printResult, share, wholeNumber } from './support'

interface BoundOptions {
  errors: number
  reviewed: number
  confidence: number
  json?: boolean
}

async function bound({ errors, reviewed, confidence, json }: BoundOptions) {
  if (errors > reviewed) throw new InputError('--errors cannot be more than --reviewed.')
  if (confidence % 1 === 0) throw new InputError('--confidence must lie between 0 and 1.')
  const { upperBound } = await import('@/core/audit/bound')
  const { atMost, percent } = await import('@/core/audit/percent')
  const upper = upperBound(errors, reviewed, 1 - confidence)
  printResult(
    { json },
    { upper, errors, reviewed, confidence },
    `At most ${atMost(upper)} are wrong, at ${percent(confidence)} confidence.`,
  )
}

const boundCommand = () =>
  new Command('bound')
    .description('the exact one-sided binomial bound, for a random draw of a fixed size')
    .requiredOption('--errors <k>', 'wrong labels found', wholeNumber(0))
    .requiredOption('--reviewed <n>', 'labels reviewed', wholeNumber(1, 10_000_000))
    .option('--confidence <p>', 'between 0 and 1', share, 0.95)
    .addOption(jsonOption())
    .action(bound)

export const auditCommand = (): Command =>
  [certificateCommand(), boundCommand(), whatIfCommand(), ...contaminationCommands()].reduce(
    (audit, command) => audit.addCommand(command),
    new Command('audit').description(
      'read certificates, try another gate, and keep benchmarks out',
    ),
  )
