import { reward, type Contract } from '@/core/answers'
import { fingerprint } from '@/core/fingerprint'
import { withImages } from '@/core/protocol/problem'
import { storable } from '@/core/storable'
import { modelReplySchema, type ModelReply, type ModelRequest } from '@/core/trace/model'
import type { ImageRef } from '@/core/trace/region'
import { together, type Scope } from '@/core/trace/scope'

/** What RL trainers sample at unless told otherwise. */
const TEMPERATURE = 1

/** A sample as a trainer will put it to its policy. */
export interface Exercise {
  prompt: string
  images: readonly ImageRef[]
  contract: Contract
  label: string
}

/** One plain call: no instructions of ours, no tools and no repair. */
export async function askPlainly(
  scope: Scope,
  { prompt, images }: Pick<Exercise, 'prompt' | 'images'>,
  sampling: Omit<ModelRequest, 'messages'>,
): Promise<ModelReply> {
  const request: ModelRequest = {
    ...sampling,
    messages: [{ role: 'user', parts: withImages(images, prompt) }],
  }
  const reply = await scope.step(request, modelReplySchema, () => scope.effects.complete(request))
  const { role, temperature, messages: sent } = request
  scope.emit({ kind: 'model-call', role, temperature, sent, reply })
  return reply
}

/** The answer that the reward would grade, or nothing. The label only says what form to look for. */
export const answerIn = (
  reply: string,
  { prompt, contract, label }: Omit<Exercise, 'images'>,
): string => storable(reward({ gold: label, prediction: reply, contract, prompt }).answer ?? '')

/** Independent draws, each a request of its own. Another `salt` gives other draws. */
export async function rollOut(
  scope: Scope,
  exercise: Exercise,
  draws: number,
  salt: string,
): Promise<{ answers: string[]; simulated: boolean }> {
  const first = fingerprint(salt) >>> 2
  const replies = await together(
    Array.from({ length: draws }, (_, index) =>
      askPlainly(scope.at('rollout', index + 1), exercise, {
        role: 'student',
        temperature: TEMPERATURE,
        seed: first + index,
      }),
    ),
  )
  return {
    answers: replies.map(({ text }) => answerIn(text, exercise)),
    simulated: replies.some(({ simulated }) => simulated),
  }
}
