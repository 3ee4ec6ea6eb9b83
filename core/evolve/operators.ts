import { contractKinds, type ContractKind } from '@/core/answers'
import { movesFor, tolerancePolicy, type TolerancePolicy } from './compatibility'
import { contracts } from './contracts'
import type { CustomOperator } from './custom-operator'
import { move, type Family, type Move } from './routes/route'
import { routeNames, routes, type RouteName } from './routes'
import { skillNames, skills, type SkillName } from './skills'
import { topicNames, topics, type TopicName } from './topics'

export { contracts } from './contracts'
export { routeNames, routes } from './routes'
export { skillNames, skills } from './skills'
export { topicNames } from './topics'

export const operatorSources = ['composed', 'topic-presets', 'custom'] as const

export interface Operator {
  /** `<route>/<skill>/<contract>`, `topic/<topic>` or `custom/<name>` */
  id: string
  title: string
  source: (typeof operatorSources)[number]
  /** Null for a preset or a custom operator, which may serve several. */
  route: RouteName | null
  routes: readonly RouteName[]
  /** The seeds that a preset is for. */
  topic?: TopicName
  skill: SkillName | 'custom'
  contract: ContractKind
  tolerance: TolerancePolicy
  /** The four parts of section 3.2. */
  parts: { skill: string; evidence: string; answer: string; avoid: readonly string[] }
  /** The kinds of question from which the evolver takes the one that the image supports. */
  moves: readonly Move[]
}

/** What every built-in operator is made by. Null where the three do not go together. */
function compose(family: Family, skill: SkillName, contract: ContractKind) {
  const moves = movesFor(family, skill, contract)
  if (moves.length === 0) return null
  const { title, instruction, test } = skills[skill]
  return {
    title: [family.title, title, contracts[contract].title].join(' · '),
    skill,
    contract,
    tolerance: tolerancePolicy(family.readings, skill, contract),
    parts: {
      skill: `${instruction} Before you reply, check that ${test}.`,
      evidence: `${family.evidence}.`,
      answer: contracts[contract].instruction,
      avoid: family.rejects,
    },
    moves,
  }
}

const composedOn = (route: RouteName): Operator[] =>
  skillNames.flatMap((skill) =>
    contractKinds.flatMap((contract): Operator[] => {
      const composed = compose(routes[route], skill, contract)
      const id = `${route}/${skill}/${contract}`
      return composed ? [{ id, source: 'composed', route, routes: [route], ...composed }] : []
    }),
  )

/** A topic is a family with a single move. */
function presetOf(topic: TopicName): Operator {
  const { instruction, skill, contract, ...family } = topics[topic]
  const moves = [move(topic, instruction, [skill], [contract])]
  return {
    id: `topic/${topic.toLowerCase().replace(' ', '-')}`,
    source: 'topic-presets',
    route: null,
    routes: routeNames,
    topic,
    ...compose({ ...family, title: topic, readings: 'estimated', moves }, skill, contract)!,
  }
}

export function fromCustom({ name, routes, contract, ...parts }: CustomOperator): Operator {
  return {
    id: `custom/${name}`,
    title: name,
    source: 'custom',
    route: null,
    routes,
    skill: 'custom',
    contract,
    tolerance: tolerancePolicy('estimated', 'custom', contract),
    parts: {
      skill: parts.skill,
      evidence: parts.evidence,
      answer: `${contracts[contract].instruction} ${parts.answer}`,
      avoid: [parts.avoid],
    },
    moves: [],
  }
}

const builtIn = [...routeNames.flatMap(composedOn), ...topicNames.map(presetOf)]

export const allOperators = (customOperators: readonly CustomOperator[] = []): Operator[] => [
  ...builtIn,
  ...customOperators.map(fromCustom),
]
