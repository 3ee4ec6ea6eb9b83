import { z } from 'zod'
import { converse } from '@/core/protocol/converse'
import { questionText, withImages, type Problem } from '@/core/protocol/problem'
import type { EventOf } from '@/core/trace/events'
import type { Scope } from '@/core/trace/scope'

/** The paper names the five criteria and gives no weights. These are ours. */
const SCORE_WEIGHTS = {
  imageDependence: 0.25,
  lift: 0.25,
  answerability: 0.3,
  verifiability: 0.2,
  textOnly: -0.5,
}
type Criterion = keyof typeof SCORE_WEIGHTS
const criteria = Object.keys(SCORE_WEIGHTS) as Criterion[]

const TOP_MARK = 4

export const SCORER_PROMPT = `You are the scorer. Several candidates were written to be harder than a seed question about the images. Mark each on its merits, whatever its place or length. You need not answer them. A solver will see the images and one candidate, never the seed.
Reply with one JSON object, with an entry for each candidate and each mark a whole number from 0 to ${TOP_MARK}:
{"scores": [{"candidate": number, "reason": string, "imageDependence": mark, "lift": mark, "answerability": mark, "verifiability": mark, "textOnly": mark}]}
- reason: one sentence on its main strength or fault.
- imageDependence: 0 if it uses nothing from the images, 2 if one reading, 4 if several from different places.
- lift: 0 if it takes no more reasoning than the seed, 2 if one more step, 4 if three more or a real insight.
- answerability: 0 if it needs something missing or false, 2 if it can be read in two ways, 4 if it plainly has one right answer.
- verifiability: 0 if marking it is a matter of opinion, 2 if it rests on an estimate or could be guessed, 4 if a calculation or a rule settles it.
- textOnly: 0 if the wording gives nothing away, 2 if it narrows the answer to a likely guess, 4 if the images are not needed.`

export type Score = Omit<EventOf<'score'>, 'kind' | 'path'>

const mark = z
  .number()
  .min(0)
  .max(TOP_MARK)
  .transform((given) => given / TOP_MARK)

const replySchema = (count: number) =>
  z.object({
    scores: z
      .array(
        z.object({
          candidate: z.int().min(1).max(count),
          reason: z.string().trim().min(1),
          imageDependence: mark,
          lift: mark,
          answerability: mark,
          verifiability: mark,
          textOnly: mark,
        }),
      )
      .refine(
        (all) => all.length === count && new Set(all.map((one) => one.candidate)).size === count,
        `needs one entry for each of the ${count} candidates`,
      ),
  })

const totalOf = (marks: Record<Criterion, number>) =>
  Math.round(1000 * criteria.reduce((sum, name) => sum + SCORE_WEIGHTS[name] * marks[name], 0)) /
  1000

/** A score for each candidate, in their order, or null. It sees no plan, answer or operator. */
export async function scoreCandidates(
  scope: Scope,
  seed: Problem,
  candidates: readonly Problem[],
): Promise<Score[] | null> {
  const reply = await converse(scope, {
    role: 'judge',
    temperature: 0,
    system: SCORER_PROMPT,
    user: withImages(
      seed.images,
      questionText(seed, 'seed'),
      ...candidates.map((problem, index) => questionText(problem, `candidate-${index + 1}`)),
    ),
    schema: replySchema(candidates.length),
  })
  if (!reply.ok) return null
  const scores: Score[] = []
  const ranked = reply.value.scores.toSorted(
    (a, b) => totalOf(b) - totalOf(a) || a.candidate - b.candidate,
  )
  for (const [place, { candidate, ...marks }] of ranked.entries()) {
    scores[candidate - 1] = { ...marks, total: totalOf(marks), rank: place + 1, of: ranked.length }
  }
  return scores
}
