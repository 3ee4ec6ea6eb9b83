import { z } from 'zod'
import { converse } from '@/core/protocol/converse'
import { questionText, withImages, type Problem } from '@/core/protocol/problem'
import type { Check } from '@/core/trace/checks'
import type { Scope } from '@/core/trace/scope'

export const JUDGE_PROMPT = `You are the judge. Someone rewrote a seed question about the images to make it harder. Examine the new question against the images, strictly. You need not answer it.
Reply with one JSON object, each reason one sentence:
{"grounded": {"reason": string, "pass": boolean}, "consistent": {"reason": string, "pass": boolean}, "harder": {"reason": string, "pass": boolean}}
- grounded: all that it refers to, and all that is needed to answer it, is visible in the images or stated in the question.
- consistent: nothing that it says about the images is false (a change that it openly supposes is fine), and it has exactly one right answer.
- harder: it takes at least one more step of reasoning than the seed. More words or larger numbers do not count.`

const finding = z.object({ reason: z.string().trim().min(1), pass: z.boolean() })
const replySchema = z.object({ grounded: finding, consistent: finding, harder: finding })

/** Three of the question gate's checks, in one call that never sees the evolver's plan or answer. */
export async function judgeQuestion(
  scope: Scope,
  seed: Problem,
  evolved: Problem,
): Promise<Check[]> {
  const reply = await converse(scope, {
    role: 'judge',
    temperature: 0,
    system: JUDGE_PROMPT,
    user: withImages(seed.images, questionText(seed, 'seed'), questionText(evolved)),
    schema: replySchema,
  })
  return replySchema.keyof().options.map((name) => ({
    name,
    status: !reply.ok ? 'unavailable' : reply.value[name].pass ? 'pass' : 'fail',
    reason: reply.ok ? reply.value[name].reason : reply.reason,
    support: [scope.path],
  }))
}
