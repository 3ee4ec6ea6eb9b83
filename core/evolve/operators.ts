import type { ContractKind } from '@/core/answers'
import type { Random } from '@/core/random'
import { routes, type RouteName } from './routes'
import { skills, type SkillName } from './skills'

export interface Operator {
  /** `<route>/<skill>/<contract>` */
  id: string
  route: RouteName
  skill: SkillName
  contract: ContractKind
}

/** What the evolver is told to ask for, for each contract that some skill takes. */
const answerForms = {
  number: 'One number. Name its unit, and say how to round it unless it is exact.',
  fraction: 'One exact fraction or ratio. Ask for it in that form.',
  choice:
    'Multiple choice: four distinct options in "choices", one of them right. The answer is its letter.',
  boolean: 'Yes or no, where either would seem as likely to someone without the image.',
  category: 'One name or label, exactly as the image writes it.',
  list: 'All the items that qualify, named as the image names them, in any order.',
  expression: 'One algebraic expression, in variables that the question names.',
  equation: 'One equation or inequality, in variables that the question names.',
} satisfies Record<(typeof skills)[SkillName]['contracts'][number], string>

/** Operators for a route, each with another skill for as long as the route has more. */
export function drawOperators(route: RouteName, count: number, random: Random): Operator[] {
  const order = random.shuffled<SkillName>(routes[route].skills)
  return Array.from({ length: count }, (_, index) => {
    const skill = order[index % order.length]!
    const contract = random.pick<ContractKind>(skills[skill].contracts)
    return { id: `${route}/${skill}/${contract}`, route, skill, contract }
  })
}

/** The four parts of section 3.2: skill, evidence, answer format and failures to avoid. */
export const operatorText = ({ route, skill, contract }: Operator): string =>
  [
    `Skill (${skill}): ${skills[skill].instruction}`,
    `Evidence that must stay necessary: ${routes[route].evidence}.`,
    `Answer (${contract}): ${answerForms[contract as keyof typeof answerForms]}`,
    `Avoid: ${routes[route].avoid}.`,
  ].join('\n')
