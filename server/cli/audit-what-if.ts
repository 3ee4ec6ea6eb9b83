import { Command } from 'commander'
import { gateOf, withGateOptions, type GateOptions } from './gate-options'
import { datasetOption, jsonOption, printResult, withWorkbench } from './support'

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
