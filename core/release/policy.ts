import { z } from 'zod'
import { describeGate, gateSchema } from '@/core/audit/gate'
import { bandSchema } from '@/core/curriculum/band'
import { InputError } from '@/core/errors'
import { storable } from '@/core/storable'

const names = z.array(z.string().overwrite(storable).trim().min(1).max(500)).max(5000).default([])

/** Which of the samples that are in reach a trainer, and how. */
export const policySchema = z.object({
  includeSimulated: z.boolean().default(false),
  band: bandSchema.prefault({}),
  /** Without one, each sample keeps the verdict of its run. */
  gate: gateSchema.nullable().default(null),
  validationShare: z.number().min(0).max(0.5, 'must be at most a half').default(0.05),
  excludeSources: names,
  excludeLicences: names,
  excludeTopics: names,
  blockedTerms: names,
  /** Leaves out text that holds an e-mail address or a phone number. */
  excludeContacts: z.boolean().default(false),
  /** Their rows stay, and their images are named and not passed on. */
  pointerSources: names,
  pointerLicences: names,
})
export type Policy = z.infer<typeof policySchema>
export type PolicyRequest = z.input<typeof policySchema>

export function parsePolicy(request: PolicyRequest = {}): Policy {
  const { data, error } = policySchema.safeParse(request)
  if (data) return data
  const faults = error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`)
  throw new InputError(`The policy cannot be used. ${faults.join('; ')}.`)
}

/** The lists of a policy that name each kind of thing. */
export const facetLists = {
  source: ['excludeSources', 'pointerSources'],
  licence: ['excludeLicences', 'pointerLicences'],
  topic: ['excludeTopics'],
} as const
export type Facet = keyof typeof facetLists

/** What a policy calls a source, licence or topic that a seed does not give. */
export const UNSTATED = 'unstated'

/** Tests for a name in a list, in any letter case. */
export function among(list: readonly string[]): (name: string | null) => boolean {
  const folded = new Set(list.map((name) => name.toLowerCase()))
  return (name) => folded.has((name ?? UNSTATED).toLowerCase())
}

/** A sentence for each rule. Blocked terms are only counted, since they may be the secret. */
export function policyLines(policy: Policy): string[] {
  const { band, blockedTerms } = policy
  const listed = (what: string, list: string[]) => list.length > 0 && `${what}: ${list.join(', ')}.`
  return [
    `Samples of the simulated model are ${policy.includeSimulated ? 'included' : 'left out'}.`,
    policy.gate !== null && describeGate(policy.gate),
    `RL takes pass rates above ${band.min} and below ${band.max}, and rows without rollouts.`,
    `Validation gets about ${+(policy.validationShare * 100).toFixed(2)}% of the rows.`,
    listed('Sources left out', policy.excludeSources),
    listed('Licences left out', policy.excludeLicences),
    listed('Topics left out', policy.excludeTopics),
    blockedTerms.length > 0 && `Blocked terms: ${blockedTerms.length}.`,
    policy.excludeContacts && 'Text with an e-mail address or a phone number is left out.',
    listed('Sources whose images are pointers', policy.pointerSources),
    listed('Licences whose images are pointers', policy.pointerLicences),
  ].filter((line) => line !== false)
}
