import { seededRandom } from '@/core/random'
import { sectionOf, type Role } from './call'
import { rates } from './rates'
import { figureShown, knownAs, notMine } from './recognise'
import type { Known } from './repertoire'

const findings = {
  'too-easy': { lift: 0, reason: 'It takes no more reasoning than the seed.' },
  'text-only': { imageDependence: 0, textOnly: 4, reason: 'It quotes every value that it needs.' },
  ungrounded: { answerability: 0, reason: 'It relies on something that the figure lacks.' },
  inconsistent: { answerability: 0, reason: 'It states a value that the figure contradicts.' },
} satisfies Record<NonNullable<Known['flaw']>, object>

/** It looks less closely than the judge, so some flawed questions still reach the gate. */
export const scorer: Role = (call) => {
  const figure = figureShown(call)
  const scores = [...call.text.matchAll(/^<candidate-(\d+)>$/gm)].map(([, number]) => {
    const text = sectionOf(call.text, `candidate-${number}`)
    const question = knownAs(figure, text)
    if (!question) throw notMine('questions')
    const random = seededRandom('score', figure.id, text)
    const { flaw, facts, formula } = question
    return {
      candidate: Number(number),
      reason: `It works from ${facts.length} of the figure's values to one answer.`,
      imageDependence: Math.min(4, facts.length + 1),
      lift: random.int(2, 4),
      answerability: 4,
      verifiability: formula ? 4 : 3,
      textOnly: 0,
      ...(flaw && random.chance(rates.scorerNotices) && findings[flaw]),
    }
  })
  return { json: { scores } }
}
