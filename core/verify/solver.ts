import { z } from 'zod'
import { answerFormat } from '@/core/answers'
import { converse } from '@/core/protocol/converse'
import { confidenceField, evidenceField, REGION_FORMAT, shortText } from '@/core/protocol/fields'
import { questionText, withImages, type Problem } from '@/core/protocol/problem'
import type { EventOf } from '@/core/trace/events'
import type { Scope } from '@/core/trace/scope'

export type Hypothesis = EventOf<'hypothesis'>

const TURNS = 16
const MAX_EVIDENCE = 12

export const SOLVER_PROMPT = `You are a solver. Answer a question about the images, and show where you read each fact.
Reply with one JSON object:
{"evidence": [{"what": string, "value": string, "region": region}], "reasoning": string, "answer": string or null, "confidence": 0 to 1}
- evidence: up to ${MAX_EVIDENCE} facts that you saw, the most decisive first. Someone will be shown only the region and "what", and must arrive at your "value". So "what" says what to read or count without giving it away, "value" is one number, one printed expression or a word or two, as seen or counted and never calculated, and the region holds all that is needed to read it, such as its label or axis. Cite at least one.
- reasoning: a worked solution that a student could learn from and that ends on the answer. Do not mention regions, tools or these rules.
- answer: the final answer alone. Use null if the images and the question do not determine one; do not guess.
- confidence: the chance that the answer is right.
${REGION_FORMAT}`

export async function solve(
  scope: Scope,
  problem: Problem,
  temperature: number,
): Promise<Hypothesis> {
  const { images, contract } = problem
  const reply = await converse(scope, {
    role: 'solver',
    temperature,
    system: SOLVER_PROMPT,
    user: withImages(images, questionText(problem), answerFormat(contract)),
    schema: z.object({
      evidence: z.array(evidenceField(images)).max(MAX_EVIDENCE).default([]),
      reasoning: z.string().trim().min(1),
      answer: shortText.nullable(),
      confidence: confidenceField,
    }),
    tools: { images, turns: TURNS },
  })
  return scope.emit(
    reply.ok
      ? {
          kind: 'hypothesis',
          status: reply.value.answer === null ? 'abstained' : 'answered',
          ...reply.value,
        }
      : {
          kind: 'hypothesis',
          status: 'unavailable',
          answer: null,
          reasoning: reply.reason,
          confidence: 0,
          evidence: [],
        },
  )
}
