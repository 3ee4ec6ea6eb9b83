import type { Command } from 'commander'
import type { Policy, PolicyRequest } from '@/core/release/policy'
import { gateOf, withGateOptions, type GateOptions } from './gate-options'
import { repeatable, share } from './support'

export interface PolicyOptions extends GateOptions {
  includeSimulated?: boolean
  minPassRate?: number
  maxPassRate?: number
  validationShare?: number
  excludeSource?: string[]
  excludeLicence?: string[]
  excludeTopic?: string[]
  blockTerm?: string[]
  excludeContacts?: boolean
  pointerSource?: string[]
  pointerLicence?: string[]
}

export const withPolicyOptions = (command: Command): Command =>
  withGateOptions(command.optionsGroup('Policy:'))
    .option('--include-simulated', "also take the simulated model's samples")
    .option('--min-pass-rate <p>', 'RL takes only pass rates above this (default: 0)', share)
    .option('--max-pass-rate <p>', 'and below this (default: 1)', share)
    .option('--validation-share <p>', 'the share of rows for validation (default: 0.05)', share)
    .addOption(repeatable('--exclude-source <name>', 'leave out a source'))
    .addOption(repeatable('--exclude-licence <name>', 'leave out a licence, or "unstated"'))
    .addOption(repeatable('--exclude-topic <name>', 'leave out a topic'))
    .addOption(repeatable('--block-term <text>', 'leave out text that holds this word or phrase'))
    .option('--exclude-contacts', 'leave out text with an e-mail address or a phone number')
    .addOption(
      repeatable('--pointer-source <name>', "name this source's images, and keep them back"),
    )
    .addOption(repeatable('--pointer-licence <name>', 'the same for a licence'))

/** Only what was given, on top of an earlier policy where there is one. Lists add up. */
export async function policyOf(options: PolicyOptions, base?: Policy): Promise<PolicyRequest> {
  const movesGate =
    (options.solverConfidence ?? options.verifierConfidence ?? options.without) !== undefined
  const { minPassRate: min, maxPassRate: max } = options
  const joined = (added: string[] | undefined, earlier: string[] = []) =>
    added && [...new Set([...earlier, ...added])]
  const given: PolicyRequest = {
    gate: movesGate ? await gateOf(options, base?.gate) : undefined,
    includeSimulated: options.includeSimulated,
    band:
      (min ?? max) === undefined
        ? undefined
        : { min: min ?? base?.band.min, max: max ?? base?.band.max },
    validationShare: options.validationShare,
    excludeSources: joined(options.excludeSource, base?.excludeSources),
    excludeLicences: joined(options.excludeLicence, base?.excludeLicences),
    excludeTopics: joined(options.excludeTopic, base?.excludeTopics),
    blockedTerms: joined(options.blockTerm, base?.blockedTerms),
    excludeContacts: options.excludeContacts,
    pointerSources: joined(options.pointerSource, base?.pointerSources),
    pointerLicences: joined(options.pointerLicence, base?.pointerLicences),
  }
  return {
    ...base,
    ...Object.fromEntries(Object.entries(given).filter(([, v]) => v !== undefined)),
  }
}
