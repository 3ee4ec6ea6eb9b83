import { nextBatch, randomReviews } from '@/core/audit/ranking'
import type { Db } from '@/server/db/types'
import { factsOf } from './facts'

const POINTS = 100

/** The samples that the machine accepted, in a fixed random order. */
export async function suspectsIn(db: Db, dataset: string) {
  const table = await factsOf(db, dataset)
  return table
    .where(({ verdict }) => verdict === 'accepted')
    .sort((a, b) => a.lot - b.lot || a.id - b.id)
    .map(({ id, turn, kind, digest }) => {
      const { pattern, reviewed } = table.kinds.at(kind)
      const isWrong = reviewed?.isWrong ?? null
      return { id, turn, isWrong, pattern: pattern | table.digests.at(digest).pattern }
    })
}

/** The next batch to review, and the errors that reviews have found so far. */
export async function likelyErrors(db: Db, dataset: string) {
  const suspects = await suspectsIn(db, dataset)
  const batch = nextBatch(suspects)
  const samples = await db.sample.findMany({
    where: { id: { in: batch.map(({ id }) => id) } },
    select: { id: true, question: true },
  })
  const reviewed = suspects
    .filter(({ isWrong }) => isWrong !== null)
    .sort((a, b) => a.turn - b.turn)
  const step = Math.ceil(reviewed.length / POINTS)
  const curve = [{ reviews: 0, found: 0 }]
  let found = 0
  for (const [at, { isWrong }] of reviewed.entries()) {
    found += Number(isWrong)
    if ((reviewed.length - 1 - at) % step === 0) curve.push({ reviews: at + 1, found })
  }
  return {
    batch: batch.map((row) => ({
      ...row,
      question: samples.find(({ id }) => id === row.id)!.question,
    })),
    curve,
    random: randomReviews(suspects),
  }
}
