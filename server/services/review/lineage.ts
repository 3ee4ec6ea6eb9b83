import { InputError } from '@/core/errors'
import { stateSchema, verdictSchema } from '@/core/review/review'
import { SEED_QUESTION } from '../settle'
import { isImported } from '../views/sample-list'
import { hasCommitted, type Reviewing } from './blind'
import { reviewPolicy } from './policy'

/** A sample's seed and all that grew from it. Parents come before their children. */
export async function lineageOf({ db, reviewer }: Reviewing, id: number) {
  const found = await db.sample.findUnique({
    where: { id },
    select: { datasetId: true, seedId: true, seed: { select: { sourceId: true, question: true } } },
  })
  if (!found) throw new InputError(`There is no sample ${id}.`)
  const { blind } = await reviewPolicy(db, found.datasetId)
  const family = await db.sample.findMany({
    where: { seedId: found.seedId },
    omit: { rationale: true },
    include: {
      currentAttempt: { select: { origin: true } },
      reviews: { where: { reviewer }, select: { reviewer: true, decision: true } },
    },
    orderBy: { id: 'asc' },
  })
  return {
    seed: found.seed,
    samples: family.map((sample) => ({
      id: sample.id,
      parentId: sample.parentId,
      question: sample.question,
      operator: sample.operator,
      evolved: sample.key !== SEED_QUESTION,
      /** Null while the reviewer has yet to answer it blind. */
      standing:
        blind && !hasCommitted(sample.reviews, reviewer)
          ? null
          : {
              verdict: verdictSchema.parse(sample.verdict),
              imported: sample.currentAttempt !== null && isImported(sample.currentAttempt),
              state: stateSchema.parse(sample.state),
              overridden: sample.overridden,
              answer: sample.answer,
              passRate: sample.passRate,
            },
    })),
  }
}
