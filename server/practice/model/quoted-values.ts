import type { Fact } from '../figures/fact'
import { fraction, numeric, yesOrNo, type Question } from '../figures/question'
import { exceeds } from '../numbers'

type Three = readonly [Fact, Fact, Fact]

/** Questions that give away all their values, so that they need no image. */
export function questionsQuoting(facts: Three): Question[] {
  const [a, b, c] = facts
  const given = `In the figure, the ${a.what} is ${a.value}, the ${b.what} is ${b.value} and the ${c.what} is ${c.value}.`
  return [
    numeric({
      text: `${given} What is the product of the first two of these, less the third?`,
      facts,
      formula: `${a.name} * ${b.name} - ${c.name}`,
      work: ([x, y, z]) => [
        x * y - z,
        `The question gives every value. The product is ${x * y}, and less the third it is`,
      ],
    }),
    fraction({
      text: `${given} What is the first of these divided by the sum of all three?`,
      facts,
      formula: `${a.name} / (${a.name} + ${b.name} + ${c.name})`,
      work: ([x, y, z]) => [
        x + y + z === 0 ? null : x / (x + y + z),
        `The question gives every value. They add up to ${x + y + z}, so in lowest terms the fraction is`,
      ],
    }),
    yesOrNo({
      text: `${given} Is the mean of the first two of these greater than the third?`,
      facts,
      work: ([x, y, z]) => [
        exceeds((x + y) / 2, z),
        `The question gives every value. The mean is ${(x + y) / 2}, against ${z}, so the answer is`,
      ],
    }),
  ]
}

const QUOTE =
  /^In the figure, the (.{1,80}?) is (-?\d+), the (.{1,80}?) is (-?\d+) and the (.{1,80}?) is (-?\d+)\./

/** Rebuilds such a question from its wording alone. */
export function quotedQuestion(text: string): Question | undefined {
  const match = QUOTE.exec(text)
  if (!match) return undefined
  const box = { left: 0, top: 0, right: 0, bottom: 0 }
  const quoted = (group: number) => ({
    name: '',
    what: match[group]!,
    value: Number(match[group + 1]),
    box,
  })
  return questionsQuoting([quoted(1), quoted(3), quoted(5)]).find(
    (question) => question.text === text,
  )
}
