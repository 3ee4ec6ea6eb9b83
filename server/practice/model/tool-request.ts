import type { Random } from '@/core/random'
import type { Figure } from '../figures/kinds'
import type { Question } from '../figures/question'
import { regionOf, type Reply } from './call'
import type { Solution } from './solution'

/** The sum that a piece of reasoning ends on: "34 + 21" of "…, which makes 34 + 21 = 55." */
const LAST_SUM = / ([-(\d][-+×/()\d. ]+) = -?[\d.]+\.(?: That is option .\.)?$/

/** A tool that would help with this solution. One that computes is left out after a slip. */
export function toolRequest(
  figure: Figure,
  question: Question,
  { values, reasoning }: Solution,
  computes: boolean,
  random: Random,
): Reply['tool'] {
  const region = regionOf(random.pick(question.facts), figure)
  const requests: NonNullable<Reply['tool']>[] = [
    { tool: 'crop', args: { region } },
    { tool: 'ocr', args: {} },
  ]
  if (computes && question.formula) {
    const given = question.facts.map(({ name }, index) => `${name} = ${values[index]}`)
    requests.push({
      tool: 'python',
      args: { code: [...given, `print(${question.formula})`].join('\n') },
    })
    const expression = LAST_SUM.exec(reasoning)?.[1]?.replaceAll('×', '*')
    if (expression) requests.push({ tool: 'calculate', args: { expression } })
  }
  return random.pick(requests)
}
