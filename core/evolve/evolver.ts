import { z } from 'zod'
import { readAnswer, type Contract } from '@/core/answers'
import { converse, type Parsed } from '@/core/protocol/converse'
import { shortText } from '@/core/protocol/fields'
import { questionText, section, withImages, type Problem } from '@/core/protocol/problem'
import type { Scope } from '@/core/trace/scope'
import { operatorText, type Operator } from './operators'

export const EVOLVER_PROMPT = `You are the evolver. Turn an easy question about the images into one new, harder question about the same images, following the operator.
The new question must:
- take more steps of reasoning than the seed, not merely more words;
- be impossible without the images: point to things in them, and never quote the values that the solver should read;
- mention only what the images show or the question itself states;
- ask for one thing, with exactly one right answer, and make sense to someone who never saw the seed.
Write in the seed's language, with maths between $ signs.
Reply with one JSON object:
{"plan": string, "question": string or null, "choices": [string], "answer": string or null}
- plan: the facts that you will use, and the working that leads to the answer.
- choices: the options without their letters, for multiple choice only; they do not go in the question.
- If these images cannot support such a question, use null for the question and say why in the plan.`

/** An evolved question, with the evolver's own answer kept apart from what other roles see. */
export interface Candidate {
  problem: Problem
  draftAnswer: string
}

export interface Brief {
  seed: Problem
  operator: Operator
  sketch: string
  /** The last try, and why the question gate stopped it. */
  rejected?: { problem: Problem; reasons: string[] }
}

const contractOf = ({ contract: kind }: Operator, choices: string[]): Contract =>
  kind === 'choice' ? { kind, choices } : { kind }

const replySchema = (operator: Operator) =>
  z
    .object({
      plan: z.string(),
      question: z.string().trim().min(10).max(4000).nullable(),
      choices: z
        .array(shortText)
        .max(8)
        .nullish()
        .transform((choices) => choices ?? []),
      answer: shortText.nullish(),
    })
    .superRefine(({ question, choices, answer }, context) => {
      if (question === null) return
      const complain = (field: string, message: string) =>
        context.addIssue({ code: 'custom', path: [field], message })
      if (operator.contract !== 'choice' && choices.length > 0) {
        return complain('choices', 'must be empty, since this is not multiple choice')
      }
      if (operator.contract === 'choice' && new Set(choices).size < Math.max(2, choices.length)) {
        return complain('choices', 'must be distinct options')
      }
      // This also stops an apology, which has no answer, from becoming a question.
      const read = readAnswer(answer ?? '', contractOf(operator, choices))
      if (!read.ok) complain('answer', `does not have the operator's form (${read.reason})`)
    })

export async function propose(scope: Scope, brief: Brief): Promise<Parsed<Candidate>> {
  const { seed, operator, sketch, rejected } = brief
  const reply = await converse(scope, {
    role: 'evolver',
    temperature: 0.7,
    system: EVOLVER_PROMPT,
    user: withImages(
      seed.images,
      questionText(seed, 'seed'),
      section('sketch', sketch),
      section('operator', operatorText(operator)),
      ...(rejected
        ? [
            'Your last question was rejected. Write one that mends these faults.',
            questionText(rejected.problem, 'rejected'),
            section('faults', rejected.reasons.join('\n')),
          ]
        : []),
    ),
    schema: replySchema(operator),
  })
  if (!reply.ok) return reply
  const { plan, question, choices, answer } = reply.value
  if (question === null) return { ok: false, reason: plan }

  const draftAnswer = answer!
  scope.emit({ kind: 'candidate', operator: operator.id, question, choices, draftAnswer })
  const problem = {
    question,
    choices,
    images: seed.images,
    contract: contractOf(operator, choices),
  }
  return { ok: true, value: { problem, draftAnswer } }
}
