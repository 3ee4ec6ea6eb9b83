import { z } from 'zod'
import { converse } from '@/core/protocol/converse'
import { confidenceField, evidenceField, REGION_FORMAT, regionField } from '@/core/protocol/fields'
import { optionLetter, questionText, section, withImages } from '@/core/protocol/problem'
import type { Problem } from '@/core/protocol/problem'
import type { EventOf } from '@/core/trace/events'
import { together, type Scope } from '@/core/trace/scope'
import { sameAnswer } from './clusters'

export type Report = EventOf<'verifier-report'>
type Findings = Omit<Report, 'kind' | 'path' | 'answer' | 'method'>

const TURNS = 10

const PROGRAM_RULES = `- quantities: each number that you read from the images or the question, under a Python name.
- program: Python that derives the result from those names and asserts that it matches \`answer\`, the final answer as a plain number in the unit asked for (25 for 25%, 40 for 40°, 6.283… for 2π; for an option, its value). We set all these names, also to other values, so never assign them or write their values in. \`math\` is imported; compare with math.isclose, after any rounding that the question asks for. Use null if the answer is not a number, or is read off with no working.
${REGION_FORMAT}`

const PROGRAM_FIELDS =
  '"quantities": [{"name": string, "value": number, "region": region or null}], "program": string or null'
const EVIDENCE = '{"what": string, "value": string, "region": region}'

export const SUBSTITUTION_PROMPT = `You are a verifier. Try to refute a proposed answer to a question about the images. Read the images afresh, put the answer back into every condition, and look for a misread value, a skipped condition, a slip, or another answer that fits as well.
Reply with one JSON object:
{"reasoning": string, ${PROGRAM_FIELDS}, "counterEvidence": [${EVIDENCE}], "outcome": "refuted" or "unrefuted" or "unsure", "confidence": 0 to 1}
- counterEvidence: what you saw that speaks against the answer. Empty if unrefuted.
- outcome: "unrefuted" only if you finished your checks and the answer survived them all.
- confidence: the chance that your outcome is right.
${PROGRAM_RULES}`

export const ELIMINATION_PROMPT = `You are a verifier. Test each option of a multiple-choice question against the images, and rule out those that you can refute. You are not told which one was chosen. Any number of them may survive.
Reply with one JSON object:
{"reasoning": string, ${PROGRAM_FIELDS}, "options": [{"letter": string, "reason": string, "ruledOut": boolean, "evidence": ${EVIDENCE} or null}], "confidence": 0 to 1}
- options: one entry for each. "evidence" is what you saw that rules it out.
- confidence: the chance that all these rulings are right.
${PROGRAM_RULES}`

const quantityName = z
  .string()
  .regex(/^[A-Za-z][A-Za-z0-9_]*$/, 'must be a Python name')
  .refine((name) => name !== 'answer' && name !== 'math', 'that name is taken')

const sharedFields = ({ images }: Problem) => ({
  reasoning: z.string().trim().min(1),
  quantities: z
    .array(z.object({ name: quantityName, value: z.number(), region: regionField(images) }))
    .max(100)
    .refine((all) => new Set(all.map((q) => q.name)).size === all.length, 'names must differ')
    .default([]),
  program: z
    .string()
    .nullish()
    .transform((code) => code?.trim() || null),
  confidence: confidenceField,
})

const unavailable = (summary: string): Findings => ({
  outcome: 'unavailable',
  confidence: 0,
  summary,
  counterEvidence: [],
  quantities: [],
  program: null,
})

async function substitute(
  scope: Scope,
  problem: Problem,
  answer: string,
  temperature: number,
): Promise<Findings> {
  const { images } = problem
  const reply = await converse(scope, {
    role: 'verifier',
    temperature,
    system: SUBSTITUTION_PROMPT,
    user: withImages(images, questionText(problem), section('proposed-answer', answer)),
    schema: z
      .object({
        ...sharedFields(problem),
        counterEvidence: z.array(evidenceField(images)).default([]),
        outcome: z.enum(['refuted', 'unrefuted', 'unsure']),
      })
      .refine((report) => report.outcome !== 'unrefuted' || report.counterEvidence.length === 0, {
        path: ['counterEvidence'],
        error: 'must be empty when the outcome is "unrefuted"',
      }),
    tools: { images, turns: TURNS },
  })
  if (!reply.ok) return unavailable(reply.reason)
  const { reasoning, ...findings } = reply.value
  return { ...findings, summary: reasoning }
}

/** One blind call. Code, not the model, then says what it means for each answer. */
async function eliminate(
  scope: Scope,
  problem: Problem,
  temperature: number,
): Promise<(answer: string) => Findings> {
  const { images, contract } = problem
  const letters = problem.choices.map((_, index) => optionLetter(index))
  const ruling = z.object({
    letter: z.string().trim().toUpperCase(),
    reason: z.string(),
    ruledOut: z.boolean(),
    evidence: evidenceField(images).nullish(),
  })
  const reply = await converse(scope, {
    role: 'verifier',
    temperature,
    system: ELIMINATION_PROMPT,
    user: withImages(images, questionText(problem)),
    schema: z.object({
      ...sharedFields(problem),
      options: z
        .array(ruling)
        .refine(
          (all) => String(all.map(({ letter }) => letter).sort()) === String(letters),
          `needs one entry for each of ${letters.join(', ')}`,
        ),
    }),
    tools: { images, turns: TURNS },
  })
  if (!reply.ok) return () => unavailable(reply.reason)

  const { reasoning, options, ...findings } = reply.value
  const survivors = options.filter(({ ruledOut }) => !ruledOut).map(({ letter }) => letter)
  return (answer) => {
    const own = options.find(({ letter }) => sameAnswer(letter, answer, contract))
    const shared = { ...findings, survivors, counterEvidence: [] }
    if (!own) return { ...shared, outcome: 'refuted', summary: 'The answer is not an option.' }
    if (own.ruledOut) {
      const counterEvidence = own.evidence ? [own.evidence] : []
      const summary = `Option ${own.letter} is ruled out: ${own.reason}\n\n${reasoning}`
      return { ...shared, counterEvidence, outcome: 'refuted', summary }
    }
    return survivors.every((letter) => sameAnswer(letter, answer, contract))
      ? { ...shared, outcome: 'unrefuted', summary: reasoning }
      : {
          ...shared,
          outcome: 'unsure',
          summary: `${survivors.join(', ')} all survive. ${reasoning}`,
        }
  }
}

/** A report on each answer, in their order, at `<scope>/1`, `<scope>/2`, … */
export async function seekRefutations(
  scope: Scope,
  problem: Problem,
  answers: readonly string[],
  temperature: number,
): Promise<Report[]> {
  // An elimination is blind to the answer, so one serves every cluster.
  const ruleOn = problem.choices.length > 0 && (await eliminate(scope.at(1), problem, temperature))
  return together(
    answers.map(async (answer, index) => {
      const here = scope.at(index + 1)
      const findings = ruleOn
        ? ruleOn(answer)
        : await substitute(here, problem, answer, temperature)
      const method = ruleOn ? 'elimination' : 'back-substitution'
      return here.emit({ kind: 'verifier-report', answer, method, ...findings })
    }),
  )
}
