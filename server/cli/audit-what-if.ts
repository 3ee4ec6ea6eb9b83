import { Command } from 'commander'
import { InputError } from '@/core/errors'
import { datasetOption, jsonOption, printResult, share, withWorkbench } from './support'

export interface GateOptions {
  solverConfidence?: number
  verifierConfidence?: number
  without?: string[]
}

export const withGateOptions = (command: Command): Command =>
  command
    .option('--solver-confidence <p>', 'the least confidence of two agreeing solvers', share)
    .option('--verifier-confidence <p>', "the verifier's least confidence", share)
    .option(
      '--without <check>',
      'switch a check off; repeatable',
      (text, earlier: string[] = []) => [...earlier, text],
    )

export async function gateOf({ solverConfidence, verifierConfidence, without = [] }: GateOptions) {
  const { gateSchema, switchable } = await import('@/core/audit/gate')
  const unknown = without.find((name) => !switchable.some((check) => check === name))
  if (unknown !== undefined)
    throw new InputError(`--without takes one of ${switchable.join(', ')}, and not “${unknown}”.`)
  return gateSchema.parse({ solverConfidence, verifierConfidence, off: [...new Set(without)] })
}

const whatIf = (options: GateOptions & { dataset: string; json?: boolean }) =>
  withWorkbench(async ({ db }) => {
    const gate = await gateOf(options)
    const { tryGate } = await import('@/server/services/audit/what-if')
    const { describeError } = await import('@/core/audit/what-if')
    const trial = await tryGate(db, { dataset: options.dataset, gate })
    const { total, before, after, gained, lost, unknown, error, checks } = trial
    printResult(
      options,
      { gate, ...trial },
      `With solvers at ${gate.solverConfidence} and the verifier at ${gate.verifierConfidence}, ${after} of ${total} samples would be accepted. Now: ${before}.`,
      `Newly accepted: ${gained.count}. Newly rejected: ${lost.count}. Unknown: ${unknown.count}.`,
      describeError(error),
      ...checks
        .filter(({ fails }) => fails > 0)
        .map(
          ({ check, fails, alone }) =>
            `  ${check} fails ${fails}, and alone rejects ${alone.count}`,
        ),
    )
  })

export const whatIfCommand = (): Command =>
  withGateOptions(
    new Command('what-if')
      .description('try another gate on the stored traces, with no model call')
      .addOption(datasetOption()),
  )
    .addOption(jsonOption())
    .action(whatIf)
