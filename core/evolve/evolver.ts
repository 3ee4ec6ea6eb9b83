import { converse, type Parsed } from '@/core/protocol/converse'
import { questionText, section, withImages, type Problem } from '@/core/protocol/problem'
import type { Scope } from '@/core/trace/scope'
import { draftSchema } from './draft'
import { operatorPrompt } from './operator-prompt'
import type { Operator } from './operators'

export { EVOLVER_PROMPT } from './operator-prompt'

/** An evolved question, with the evolver's own answer kept apart from what other roles see. */
export interface Candidate {
  problem: Problem
  draftAnswer: string
}

export interface Brief {
  seed: Problem
  operator: Operator
  sketch: string
  /** How many of this seed's candidates already have the same operator. */
  repeat: number
  /** The last try, and why the question gate stopped it. */
  rejected?: { problem: Problem; reasons: string[] }
}

function briefText({ seed, operator, sketch, repeat, rejected }: Brief): string[] {
  const lines = [
    questionText(seed, 'seed'),
    section('sketch', sketch),
    section('operator', operatorPrompt(operator).operator),
  ]
  if (repeat > 0) {
    const advice = `Others have the same brief. Think of ${repeat + 1} different questions, and write the last.`
    lines.push(section('variety', advice))
  }
  if (rejected) {
    lines.push(
      'Your last question was rejected. Write one that mends these faults, or a different one.',
      questionText(rejected.problem, 'rejected'),
      section('faults', rejected.reasons.join('\n')),
    )
  }
  return lines
}

export async function propose(scope: Scope, brief: Brief): Promise<Parsed<Candidate>> {
  const { seed, operator } = brief
  const reply = await converse(scope, {
    role: 'evolver',
    temperature: 0.7,
    system: operatorPrompt(operator).system,
    user: withImages(seed.images, ...briefText(brief)),
    schema: draftSchema(operator),
  })
  if (!reply.ok) return reply
  const { plan, draft } = reply.value
  if (!draft) return { ok: false, reason: plan.trim() || 'The evolver declined, with no reason.' }

  const { question, choices, contract, answer: draftAnswer } = draft
  scope.emit({ kind: 'candidate', operator: operator.id, question, choices, draftAnswer })
  const problem = { question, choices, images: seed.images, contract }
  return { ok: true, value: { problem, draftAnswer } }
}
