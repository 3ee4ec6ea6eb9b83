import type { Command } from 'commander'
import type { Gate } from '@/core/audit/gate'
import { InputError } from '@/core/errors'
import { repeatable, share } from './support'

export interface GateOptions {
  solverConfidence?: number
  verifierConfidence?: number
  without?: string[]
}

export const withGateOptions = (command: Command): Command =>
  command
    .option('--solver-confidence <p>', 'the least confidence of two agreeing solvers', share)
    .option('--verifier-confidence <p>', "the verifier's least confidence", share)
    .addOption(repeatable('--without <check>', 'switch a check off'))

/** What was given, on top of an earlier gate where there is one. */
export async function gateOf(options: GateOptions, base?: Gate | null): Promise<Gate> {
  const { without = [] } = options
  const { gateSchema, switchable } = await import('@/core/audit/gate')
  const unknown = without.find((name) => !switchable.some((check) => check === name))
  if (unknown !== undefined)
    throw new InputError(`--without takes one of ${switchable.join(', ')}, and not “${unknown}”.`)
  return gateSchema.parse({
    solverConfidence: options.solverConfidence ?? base?.solverConfidence,
    verifierConfidence: options.verifierConfidence ?? base?.verifierConfidence,
    off: [...new Set([...(base?.off ?? []), ...without])],
  })
}
