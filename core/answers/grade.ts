import { z } from 'zod'
import { letterOf } from './choice'
import { compareRead } from './compare'
import { different, isEqual, undecided, type Comparison } from './comparison'
import { contractSchema, type Contract } from './contract'
import { canonicalOf, interpret, type Answer } from './read'
import { declaredAnswer, type Declared } from './replies/declared'
import { impliedAnswer, narrowed, soughtFor, type Sought } from './replies/final-answer'
import { isMaths } from './values/value'
import { truthOf } from './values/words'

const keepsItsDigits = (value: unknown) =>
  typeof value !== 'number' ||
  Math.abs(value) <= Number.MAX_SAFE_INTEGER ||
  Number(value.toPrecision(15)) === value

/** Data sets hold answers as numbers and booleans too. */
const answerText = z
  .union([z.string(), z.number(), z.boolean()], { error: 'expected text or a number' })
  .refine(keepsItsDigits, 'a JSON number this long loses digits, so write it as text')
  .transform(String)

export const pairSchema = z.object({
  gold: answerText,
  /** A model's whole reply, or just its answer. */
  prediction: answerText,
  choices: z.array(answerText).max(26).nullish(),
  contract: contractSchema.nullish(),
})

export interface Pair {
  gold: string
  prediction: string
  choices?: readonly string[] | null
  contract?: Contract | null
}

export interface Grade extends Comparison {
  equivalent: boolean
  /** The prediction's final answer, in canonical form where it could be read. */
  answer: string | null
}

const LETTERS = Array.from({ length: 8 }, (_, i) => letterOf(i))

/** A gold answer read under its contract, and what to look for in a reply to it. */
export function checkerFor({ gold, choices, contract: given }: Omit<Pair, 'prediction'>) {
  let contract: Contract =
    given ?? (choices?.length ? { kind: 'choice', choices: [...choices] } : { kind: 'expression' })
  let expected = interpret(gold, contract)
  if (!expected.ok) return expected
  if (
    !given &&
    !choices?.length &&
    expected.type === 'value' &&
    expected.value.type === 'quantity' &&
    LETTERS.includes(canonicalOf(expected))
  ) {
    // A lone capital is an option's letter, though the options were not passed on.
    contract = { kind: 'choice', choices: LETTERS }
    expected = { ok: true, type: 'option', index: LETTERS.indexOf(canonicalOf(expected)) }
  }
  return { ok: true as const, contract, expected, sought: soughtBy(expected, contract) }
}
export type Checker = Extract<ReturnType<typeof checkerFor>, { ok: true }>

function soughtBy(expected: Answer, contract: Contract): Sought {
  const sought = soughtFor(contract)
  if (sought !== 'anything' || expected.type !== 'value') return sought
  if (isMaths(expected.value)) return 'maths'
  return expected.value.type === 'words' && truthOf(expected.value.text) !== null
    ? 'verdict'
    : 'words'
}

const graded = (comparison: Comparison, answer: string | null): Grade => ({
  equivalent: isEqual(comparison),
  ...comparison,
  answer,
})

export function gradeAnswer(text: string, { contract, expected }: Checker): Grade {
  const answer = interpret(text, contract)
  return answer.ok
    ? graded(compareRead(expected, answer, contract), canonicalOf(answer))
    : graded(undecided(answer.reason), text.slice(0, 200))
}

/** Whether the reply keeps alive a candidate that is not its final answer in another form. */
export function hasRival(
  { rivals }: Declared,
  final: string,
  { contract, sought }: Checker,
): boolean {
  const answer = interpret(final, contract)
  return rivals.some((text) => {
    const rival = interpret(narrowed({ text, isBoxed: false }, sought), contract)
    if (
      !answer.ok ||
      !rival.ok ||
      (sought === 'maths' && rival.type === 'value' && !isMaths(rival.value))
    )
      return false
    return !isEqual(compareRead(answer, rival, contract))
  })
}

export const SEVERAL_ANSWERS = 'The reply offers several answers.'
export const NO_ANSWER = 'The reply gives no final answer.'

/** Whether a reply's final answer is the gold answer. */
export function grade({ prediction, ...problem }: Pair): Grade {
  const checker = checkerFor(problem)
  if (!checker.ok)
    return graded(undecided(`The gold answer cannot be read. ${checker.reason}`), null)
  const declared = declaredAnswer(prediction)
  // The gold answer may itself be a sentence.
  if (checker.sought === 'words' && !declared?.isHedged) {
    const whole = gradeAnswer(prediction, checker)
    if (whole.equivalent) return whole
  }
  const text = declared
    ? narrowed(declared, checker.sought)
    : impliedAnswer(prediction, checker.sought)
  if (!text) return graded(undecided(NO_ANSWER), null)
  if (declared?.isHedged && hasRival(declared, text, checker))
    return graded(different(SEVERAL_ANSWERS), null)
  return gradeAnswer(text, checker)
}
