import { InputError } from '@/core/errors'
import { storable } from '@/core/storable'
import type { TraceEvent } from '@/core/trace/events'
import { assertRevealed, hasCommitted, type Reviewing } from '../review/blind'
import { SEED_QUESTION } from '../settle'
import { unpackTrace } from '../traces'
import { isImported } from './sample-list'
import { sampleRecord } from './sample-record'

/** Prompts and raw data are most of a trace's bytes, and only the full trace shows them. */
const isOnReviewScreen = (event: TraceEvent) =>
  event.kind === 'tool-call'
    ? !event.automatic || event.path.endsWith('/ocr')
    : !['model-call', 'foreign'].includes(event.kind)

/** All that the review screen shows of one sample: in blind mode, at first only what it asks. */
export async function sampleDetail(
  { pool, reviewer }: Reviewing,
  { dataset, id }: { dataset: string; id: number },
) {
  const found = await sampleRecord(pool, storable(dataset), id)
  if (!found) throw new InputError(`There is no sample ${id} in ${dataset}. Press J to go on.`)
  const { seed, parent, reviews, rollouts, images, policy, trace } = found
  const { key, currentAttemptId, ...sample } = found.sample
  const attempts = found.attempts.map(({ origin, ...attempt }) => ({
    ...attempt,
    imported: isImported({ origin }),
  }))
  const current = attempts.find((attempt) => attempt.id === currentAttemptId)
  const evolved = key !== SEED_QUESTION

  if (policy.blind && current && !hasCommitted(reviews, reviewer)) {
    // Named one by one, so that no column added later can slip through.
    return {
      blind: true as const,
      id,
      reviewer,
      question: sample.question,
      choices: sample.choices,
      contract: sample.contract,
      images,
      seed: { sourceId: seed.sourceId },
      attempt: { id: current.id, createdAt: current.createdAt },
    }
  }
  const events = unpackTrace(trace).filter(isOnReviewScreen)
  return {
    blind: false as const,
    ...sample,
    parent,
    reviewer,
    evolved,
    images,
    // The seed's own question may be a sample that is still to be answered blind.
    seed: policy.blind && (evolved || !current) ? { ...seed, answer: null } : seed,
    rollouts,
    attempt: current ? { ...current, events } : null,
    attempts,
    reviews,
  }
}

export async function attemptTrace(wb: Reviewing, attemptId: number): Promise<TraceEvent[]> {
  await assertRevealed(wb, attemptId)
  return unpackTrace((await wb.db.trace.findUnique({ where: { attemptId } }))?.body)
}
