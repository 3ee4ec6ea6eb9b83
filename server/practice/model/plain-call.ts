import { seededRandom, type Random } from '@/core/random'
import type { Figure } from '../figures/kinds'
import { trueResult } from '../figures/question'
import type { Call } from './call'
import { drawFrom } from './draws'
import { misreadingsOf } from './misreading'
import { rates } from './rates'
import { figureShown, knownAs, notMine } from './recognise'
import { roundOf, type Known } from './repertoire'
import { solutionOf, type Solution } from './solution'
import { fallibleSolution } from './solver'
import { slipsOf } from './trouble'

/** The question is the prompt's first line, and any options follow it. */
function questionIn(figure: Figure, prompt: string): Known {
  const [first = '', ...rest] = prompt.replaceAll('<image>', '').trim().split('\n')
  const known = knownAs(figure, first.trim())
  if (!known) throw notMine('questions')
  const choices = rest.flatMap(
    (line) =>
      /^[A-Z]\. (.+)/.exec(line)?.[1] ?? /^Options: (.+)/.exec(line)?.[1]?.split(', ') ?? [],
  )
  return { ...known, choices }
}

/** The share of the student's draws that are right. It belongs to the question. */
function passRateOf({ id }: Figure, question: Known): number {
  const random = seededRandom('student', id, question.text)
  const extreme = drawFrom(
    roundOf(question) === 0 ? rates.student.easy : rates.student.hard,
    random,
  )
  return extreme ? Number(extreme === 'always') : random.int(15, 85) / 100
}

function wrongSolution(question: Known, random: Random): Solution | undefined {
  const right = solutionOf(question).answer
  const others = question.options?.filter((option) => option !== trueResult(question)) ?? []
  const wrong = [
    ...question.facts.flatMap(misreadingsOf).map((one) => solutionOf(question, one)),
    ...[...slipsOf(question), ...others].map((slip) => solutionOf(question, undefined, slip)),
  ].filter(({ answer }) => answer !== null && answer !== right)
  return random.shuffled(wrong)[0]
}

/** A call with no system prompt: a weak student's draw if it has a seed, or else a lone solver. */
export function plainReply(call: Omit<Call, 'random'>, seed?: number): string {
  const figure = figureShown(call)
  const question = questionIn(figure, call.text)
  const random = seededRandom('plain', figure.id, question.text, seed ?? '')
  const solution =
    seed === undefined
      ? fallibleSolution(figure, question, random).solution
      : random.chance(passRateOf(figure, question))
        ? solutionOf(question)
        : wrongSolution(question, random)
  const reasoning = solution?.reasoning ?? 'I cannot see how to go on.'
  return `${reasoning}\n\n\\boxed{${solution?.answer ?? '\\text{unknown}'}}`
}
