import { z } from 'zod'
import { sameLabel, inferContract, readAnswer, type Contract } from '@/core/answers'
import { shortText } from '@/core/protocol/fields'
import { optionLetter } from '@/core/protocol/problem'
import { seededRandom } from '@/core/random'
import { contracts } from './contracts'
import type { Operator } from './operators'

const OPTIONS = 4
/** Of the answer's size. A checker that is any wider would reward guesses. */
const MAX_TOLERANCE = 0.2
const GIVES_ANSWER = /\\boxed\s*\{[^}]|(?:^|[.?!(\n]\s*)(?:answer|solution|答案)\s*[:：]\s*[^\s_]/i
const LISTS_OPTIONS = /(?:^|\s)\(?A[.)]\s.+\s\(?B[.)]\s.+\s\(?C[.)]\s/s
const REFERS_TO_OPTIONS = /\b(?:all|none|both|neither) of (?:the above|these)\b|以上[都均]/i
const APOLOGY =
  /^(?:(?:I['’]m |I am )?sorry\b|I (?:cannot|can['’]t|am unable|apologi[sz]e)\b|as an AI\b|抱歉|对不起)/i

const fieldsSchema = z.object({
  plan: z.string(),
  question: z.string().trim().min(10).max(4000).nullable(),
  choices: z
    .array(shortText)
    .max(8)
    .nullish()
    .transform((choices) => withoutLetters(choices ?? [])),
  answer: shortText.nullish(),
  unit: z.string().trim().max(40).nullish(),
  decimals: z.int().min(0).max(15).nullish(),
  tolerance: z.number().min(0).nullish(),
  ordered: z.boolean().nullish(),
})
type Fields = z.infer<typeof fieldsSchema> & { question: string }

/** An evolver's question, with the checker that it implies. */
export interface Draft {
  question: string
  choices: string[]
  contract: Contract
  answer: string
}

type Complaint = [field: keyof Fields, message: string]

function withoutLetters(choices: string[]): string[] {
  const bare = choices.map((choice, index) =>
    choice.replace(new RegExp(`^\\(?${optionLetter(index)}[.):]\\s+`), ''),
  )
  return bare.every((choice, index) => choice !== choices[index]) ? bare : choices
}

const isSame = (a: string, b: string) => sameLabel(a, b, { kind: 'expression', ordered: true })

/** A rule reads only the first word of "percentage points". */
const isSameUnit = (given: string, stated: string) =>
  given.startsWith(`${stated} `) || isSame(`2 ${given}`, `2 ${stated}`)

/** What the wording itself asks for, as far as a rule can tell. */
function statedIn(question: string) {
  const inferred = inferContract({ question, choices: [] })
  return inferred.kind === 'expression' ? inferred : { kind: 'expression' as const }
}

function contractOf({ contract: kind, tolerance: policy }: Operator, fields: Fields): Contract {
  if (kind === 'choice') return { kind, choices: fields.choices }
  const stated = statedIn(fields.question)
  const terms = {
    // Null is the evolver's word that there is none, as in a ratio of lengths given in cm.
    unit: fields.unit === undefined ? stated.unit : fields.unit || undefined,
    decimals: fields.decimals ?? stated.decimals,
    tolerance: policy !== 'none' && fields.tolerance ? { absolute: fields.tolerance } : undefined,
    ordered: fields.ordered ?? undefined,
  }
  const given = contracts[kind].terms.filter((term) => terms[term] !== undefined)
  return { kind, ...Object.fromEntries(given.map((term) => [term, terms[term]])) }
}

function wordingFault({ question }: Fields): Complaint | undefined {
  if (APOLOGY.test(question)) return ['question', 'must be null if you cannot write one']
  if (/<image ?_?\d*>/i.test(question))
    return ['question', 'must name an image in words, with no placeholder']
  if (GIVES_ANSWER.test(question)) return ['question', 'must not hold its answer']
}

function optionsFault(
  { contract }: Operator,
  { question, choices }: Fields,
): Complaint | undefined {
  if (contract !== 'choice') {
    return choices.length > 0
      ? ['choices', 'must be empty: this is not multiple choice']
      : undefined
  }
  if (choices.length < OPTIONS) return ['choices', `must be ${OPTIONS} options`]
  if (choices.some((a, index) => choices.slice(0, index).some((b) => isSame(a, b)))) {
    return ['choices', 'must all differ in value']
  }
  if (choices.some((choice) => REFERS_TO_OPTIONS.test(choice))) {
    return ['choices', 'must not refer to each other']
  }
  // The answer "B" could then mean the second option, or the one that reads B.
  if (choices.some((choice) => /^[$(]*[A-H][$).]*$/i.test(choice))) {
    return ['choices', 'must not be bare letters: write "point B", "figure B" or the like']
  }
  if (LISTS_OPTIONS.test(question)) return ['question', 'must not list the options']
}

/** A checker that differs from what the question asks would mark right answers wrong. */
function termsFault(operator: Operator, fields: Fields): Complaint | undefined {
  const { unit, decimals, ordered } = fields
  const { terms } = contracts[operator.contract]
  const stated = statedIn(fields.question)
  if (stated.decimals !== undefined && operator.contract !== 'choice') {
    if (['expression', 'equation', 'assertion'].includes(operator.contract)) {
      return ['question', 'must ask for an exact answer, with no rounding']
    }
    if (terms.includes('decimals') && (decimals ?? stated.decimals) !== stated.decimals) {
      return ['decimals', `must match the question, which asks for ${stated.decimals}`]
    }
  }
  if (terms.includes('unit') && unit && stated.unit && !isSameUnit(unit, stated.unit)) {
    return ['unit', `must match the question, which seems to ask for ${stated.unit}`]
  }
  if (terms.includes('ordered')) {
    if (typeof ordered !== 'boolean') return ['ordered', 'must be true or false']
    if (stated.ordered && !ordered && !/\bany order\b/i.test(fields.question)) {
      return ['ordered', 'must be true, unless the question says "in any order"']
    }
  }
}

function toleranceFault(operator: Operator, fields: Fields, size?: number): Complaint | undefined {
  const { question, tolerance } = fields
  if (!tolerance) {
    const promised = /(?:\bto within|\btolerance of)\s*\$?\s*(?:±|\\pm)?\s*[\d.]/i.test(question)
    if (operator.tolerance === 'none') {
      return promised && contracts[operator.contract].terms.includes('decimals')
        ? ['question', 'must not ask for an estimate']
        : undefined
    }
    return promised || operator.tolerance === 'required'
      ? ['tolerance', 'must be a number above 0, which the question states']
      : undefined
  }
  if (operator.tolerance === 'none') return ['tolerance', 'must be null: this answer is exact']
  const numbers = question.replace(/(?<=\d),(?=\d{3})/g, '').match(/\d*\.?\d+/g) ?? []
  if (!numbers.map(Number).includes(tolerance)) {
    return ['tolerance', `must be stated in the question, as "to within ${tolerance}"`]
  }
  if (size && tolerance > MAX_TOLERANCE * Math.abs(size)) {
    return [
      'tolerance',
      'is over a fifth of the answer: ask something that can be read more closely',
    ]
  }
}

/** Models put the right option in some places more than others, which a student would learn. */
function shuffled(draft: Draft, letter: string): Draft {
  const right = draft.choices.find((_, index) => optionLetter(index) === letter)!
  const choices = seededRandom('options', draft.question).shuffled(draft.choices.toSorted())
  const answer = optionLetter(choices.indexOf(right))
  return { ...draft, choices, contract: { kind: 'choice', choices }, answer }
}

/** The evolver's reply. Its draft is null where it declines, and the plan then says why. */
export const draftSchema = (operator: Operator): z.ZodType<{ plan: string; draft: Draft | null }> =>
  fieldsSchema.transform(({ question, ...rest }, context) => {
    const { plan, choices } = rest
    if (question === null) return { plan, draft: null }
    const refuse = ([field, message]: Complaint) => {
      context.addIssue({ code: 'custom', path: [field], message })
      return z.NEVER
    }
    const fields = { question, ...rest }
    const fault =
      wordingFault(fields) ?? optionsFault(operator, fields) ?? termsFault(operator, fields)
    if (fault) return refuse(fault)

    const draft = {
      question,
      choices,
      contract: contractOf(operator, fields),
      answer: rest.answer ?? '',
    }
    const read = readAnswer(draft.answer, draft.contract)
    if (!read.ok) return refuse(['answer', `does not have the operator's form (${read.reason})`])
    const loose = toleranceFault(operator, fields, read.number)
    if (loose) return refuse(loose)
    return { plan, draft: operator.contract === 'choice' ? shuffled(draft, read.canonical) : draft }
  })
