import { z } from 'zod'
import { converse } from '@/core/protocol/converse'
import { confidenceField, shortText } from '@/core/protocol/fields'
import { questionText, section, type Problem } from '@/core/protocol/problem'
import type { EventOf } from '@/core/trace/events'
import { text } from '@/core/trace/model'
import type { Scope } from '@/core/trace/scope'
import { canonicalOrRaw, sameAnswer, type Cluster } from './clusters'
import type { Report } from './verifier'

export const DECIDER_PROMPT = `You are the decider. Solvers answered a question about an image that you cannot see, and their leading answer is disputed. Weigh each objection on its merits: is it logically sound, is its arithmetic right, and does it rest on something seen in the image? A verifier is no more reliable than a solver.
Reply with one JSON object:
{"assessment": string, "action": "keep" or "revise" or "rethink", "answer": string or null, "confidence": 0 to 1}
- keep: every objection is unsound or unsupported, and the leading answer stands.
- revise: a sound objection establishes another answer. Give it as "answer"; otherwise use null.
- rethink: neither side can be relied on.`

const replySchema = z
  .object({
    assessment: z.string().trim().min(1),
    action: z.enum(['keep', 'revise', 'rethink']),
    answer: shortText.nullish(),
    confidence: confidenceField,
  })
  .refine(({ action, answer }) => action !== 'revise' || answer != null, {
    path: ['answer'],
    error: 'a revision needs an answer',
  })

export interface Dispute {
  /** The leading one first. */
  clusters: readonly [Cluster, ...Cluster[]]
  /** One for each cluster. */
  reports: readonly Report[]
  objections: readonly string[]
}

function describe({ answer, members }: Cluster, report: Report): string {
  const lines = [
    `Answer: ${answer}`,
    ...members.map((h) => `Solver (confidence ${h.confidence}): ${h.reasoning}`),
    `Verifier (${report.outcome}, confidence ${report.confidence}): ${report.summary}`,
    ...report.counterEvidence.map(({ what, value }) => `Counter-evidence: ${what}: ${value}`),
  ]
  return section('hypothesis', lines.join('\n'))
}

export async function decide(
  scope: Scope,
  problem: Problem,
  { clusters, reports, objections }: Dispute,
): Promise<EventOf<'decision'>> {
  const leading = clusters[0].answer
  const brief = [
    questionText(problem),
    section('leading-answer', leading),
    ...clusters.map((cluster, index) => describe(cluster, reports[index]!)),
    section('objections', objections.join('\n') || 'The solvers disagree.'),
  ]
  const reply = await converse(scope, {
    role: 'decider',
    temperature: 0,
    system: DECIDER_PROMPT,
    user: [text(brief.join('\n'))],
    schema: replySchema,
  })
  if (!reply.ok) {
    const silent = { action: 'unavailable', answer: null, confidence: null } as const
    return scope.emit({ kind: 'decision', ...silent, rationale: reply.reason })
  }

  const { assessment: rationale, action, answer, confidence } = reply.value
  const said = { kind: 'decision', confidence, rationale } as const
  const differs = answer != null && !sameAnswer(answer, leading, problem.contract)
  // "Keep" beside another answer says two things at once, and neither can be relied on.
  if (action === 'rethink' || (action === 'keep' && differs)) {
    return scope.emit({ ...said, action: 'rethink', answer: null })
  }
  return differs
    ? scope.emit({ ...said, action: 'revise', answer: canonicalOrRaw(answer, problem.contract) })
    : scope.emit({ ...said, action: 'keep', answer: leading })
}
