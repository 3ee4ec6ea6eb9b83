import { policyOf, verdictsWanted, type Policy } from '@/core/review/policy'
import { SECOND_REVIEW } from '@/core/review/review'
import type { Db } from '@/server/db/types'
import type { Workbench } from '@/server/workbench'
import { findDataset } from '../datasets'
import { settleSamples } from '../settle'

const BATCH = 200

export const reviewPolicy = async (db: Pick<Db, 'reviewPolicy'>, datasetId: number) =>
  policyOf(await db.reviewPolicy.findUnique({ where: { datasetId } }))

export async function teamOf({ db }: Workbench, reviewer: string, dataset: string) {
  return { reviewer, policy: await reviewPolicy(db, (await findDataset(db, dataset)).id) }
}

/** A new share also holds for the samples that have had one review already. */
export async function savePolicy({ db }: Workbench, dataset: string, policy: Policy) {
  const { id: datasetId } = await findDataset(db, dataset)
  await db.reviewPolicy.upsert({
    where: { datasetId },
    create: { datasetId, policy },
    update: { policy },
  })
  const reviewed = await db.sample.findMany({
    where: { datasetId, decision: { not: null } },
    select: { id: true, reviewers: true, flags: true },
  })
  const stale = reviewed
    .filter(({ id, reviewers, flags }) => {
      const waits = reviewers.length < verdictsWanted(id, policy)
      return waits !== flags.includes(SECOND_REVIEW)
    })
    .map(({ id }) => id)
  for (let start = 0; start < stale.length; start += BATCH) {
    await db.$transaction((tx) => settleSamples(tx, stale.slice(start, start + BATCH)))
  }
}
