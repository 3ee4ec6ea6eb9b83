import { z } from 'zod'
import { contractKindSchema } from '@/core/answers'
import { InputError } from '@/core/errors'
import { contracts } from './contracts'
import type { CustomOperator } from './custom-operator'
import { allOperators, operatorSources, type Operator } from './operators'
import type { RouteName } from './routes'
import { skillNames } from './skills'
import type { TopicName } from './topics'

/** Which operators a run may draw. A list that is left out does not narrow it. */
export const mixSchema = z.strictObject({
  source: z.enum(operatorSources).default('composed'),
  skills: z.array(z.enum(skillNames)).optional(),
  /** Without it, every contract that has no caveat. */
  contracts: z.array(contractKindSchema).optional(),
  /** Exactly these custom operators, whatever the other fields say. */
  custom: z.array(z.string()).optional(),
})
export type Mix = z.infer<typeof mixSchema>

function allows(mix: Mix, { id, source, skill, contract }: Operator): boolean {
  if (source === 'custom' && mix.custom) return mix.custom.some((name) => id === `custom/${name}`)
  const hasContract =
    mix.contracts?.includes(contract) ?? (mix.source === 'custom' || !contracts[contract].caveat)
  if (skill === 'custom') {
    return hasContract && (mix.source === 'custom' || (mix.source === 'composed' && !mix.skills))
  }
  return source === mix.source && hasContract && (mix.skills?.includes(skill) ?? true)
}

export const operatorsIn = (mix: Mix, customOperators: readonly CustomOperator[]): Operator[] =>
  allOperators(customOperators).filter((operator) => allows(mix, operator))

/** Refuses a mix that could never make a question. */
export function checkMix(mix: Mix, customOperators: readonly CustomOperator[]): void {
  const unknown = mix.custom?.find((name) => !customOperators.some((own) => own.name === name))
  if (unknown !== undefined) throw new InputError(`There is no custom operator “${unknown}”.`)
  if (operatorsIn(mix, customOperators).length > 0) return
  throw new InputError(
    mix.source === 'custom'
      ? 'The mix takes only custom operators, and allows none. Add one, or choose another source.'
      : 'The mix allows no operator: none has one of these skills and one of these contracts.',
  )
}

/** What the mix allows on a seed's route, or else on the generic one. */
export function operatorsFor(
  { route, topic }: { route: RouteName; topic: TopicName },
  mix: Mix,
  customOperators: readonly CustomOperator[],
): Operator[] {
  const allowed = operatorsIn(mix, customOperators).filter(
    (operator) => (operator.topic ?? topic) === topic,
  )
  const on = (name: RouteName) => allowed.filter(({ routes }) => routes.includes(name))
  const own = on(route)
  return own.length > 0 ? own : on('generic')
}
