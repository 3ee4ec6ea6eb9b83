import { z } from 'zod'
import { answerFormat, type Contract } from '@/core/answers'
import { converse } from '@/core/protocol/converse'
import { questionText, section, withImages, type Problem } from '@/core/protocol/problem'
import type { Check } from '@/core/trace/checks'
import type { Scope } from '@/core/trace/scope'

export const JUDGE_PROMPT = `You are the judge. Someone rewrote a seed question about the images to make it harder. Examine the new question against the images, strictly. A solver will see the images and the new question, never the seed.
Reply with one JSON object, each reason one sentence:
{"grounded": {"reason": string, "pass": boolean}, "consistent": {"reason": string, "pass": boolean}, "harder": {"reason": string, "pass": boolean}}
- grounded: all that it refers to, and all that is needed to answer it, is visible in the images, stated in the question or common school knowledge. A fact that only the seed gives is missing.
- consistent: nothing that it says about the images is false (a change that it openly supposes is fine), it has exactly one right answer, and the marking note fits what it asks for (form, unit, rounding, tolerance, order).
- harder: it takes at least one more step of reasoning than the seed. More words or larger numbers do not count.
A question with one of the listed pitfalls fails whichever of the three is closest.`

const finding = z.object({ reason: z.string().trim().min(1), pass: z.boolean() })
const replySchema = z.object({ grounded: finding, consistent: finding, harder: finding })

function markingNote(contract: Contract): string {
  const within = 'tolerance' in contract && contract.tolerance?.absolute
  return [
    answerFormat(contract),
    within && `An answer within ${within} is marked right.`,
    contract.kind === 'list' && !contract.ordered && 'Any order is marked right.',
  ]
    .filter(Boolean)
    .join(' ')
}

/** Three of the question gate's checks, in one call that never sees the evolver's plan or answer. */
export async function judgeQuestion(
  scope: Scope,
  seed: Problem,
  evolved: Problem,
  pitfalls: readonly string[],
): Promise<Check[]> {
  const reply = await converse(scope, {
    role: 'judge',
    temperature: 0,
    system: JUDGE_PROMPT,
    user: withImages(
      seed.images,
      questionText(seed, 'seed'),
      questionText(evolved),
      section('marking', markingNote(evolved.contract)),
      section('pitfalls', pitfalls.join('\n')),
    ),
    schema: replySchema,
  })
  return replySchema.keyof().options.map((name) => ({
    name,
    status: !reply.ok ? 'unavailable' : reply.value[name].pass ? 'pass' : 'fail',
    reason: reply.ok ? reply.value[name].reason : reply.reason,
    support: [scope.path],
  }))
}
