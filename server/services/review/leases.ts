import { z } from 'zod'
import { verdictsWanted } from '@/core/review/policy'
import { findDataset } from '../datasets'
import type { Reviewing } from './blind'
import { reviewPolicy } from './policy'

/** An open screen renews its leases, so this is how long a closed one keeps samples from others. */
const LEASE_MS = 5 * 60_000
/** The sample on screen and the five that are prefetched. */
const HELD = 6
/** Sets these locks apart from other advisory locks on a dataset's id. */
const LEASE_LOCKS = 0x1ea5e

const ids = z.array(z.int32()).max(500)

export const claimRequestSchema = z.object({
  dataset: z.string(),
  /** In the queue's order, from the sample on screen. */
  ids,
  /** Samples that the reviewer has passed over. */
  release: ids.default([]),
  /** Inspecting passes over no sample for having been reviewed. */
  purpose: z.enum(['review', 'inspect', 'adjudicate']),
})

/** `done`: it has had all the reviews that it needs. `leased`: those reviewers have it open. */
export type Claim =
  { id: number; status: 'yours' | 'done' } | { id: number; status: 'leased'; by: string[] }

interface Candidate {
  id: number
  reviewers: string[]
  disputed: boolean
  holders: string[]
}

/** Leases the first few of these samples that are free, and says why it passed over the others. */
export async function claimSamples(
  { db, reviewer }: Reviewing,
  { dataset, ids, release, purpose }: z.infer<typeof claimRequestSchema>,
): Promise<Claim[]> {
  const { id: datasetId } = await findDataset(db, dataset)
  const policy = await reviewPolicy(db, datasetId)

  function claimOf({ id, reviewers, disputed, holders }: Candidate): Claim {
    const isOwn = reviewers.includes(reviewer)
    if (purpose === 'adjudicate' ? !disputed : isOwn)
      return { id, status: isOwn ? 'yours' : 'done' }
    const wanted = purpose === 'adjudicate' ? 1 : verdictsWanted(id, policy) - reviewers.length
    if (wanted <= 0 && purpose === 'review') return { id, status: 'done' }
    const isFull = holders.length >= Math.max(1, wanted)
    return isFull ? { id, status: 'leased', by: holders } : { id, status: 'yours' }
  }

  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${LEASE_LOCKS}::int, ${datasetId}::int)`
    const now = new Date()
    await tx.lease.deleteMany({
      where: { OR: [{ reviewer, sampleId: { in: release } }, { until: { lte: now } }] },
    })
    // One statement, since a verdict swaps a lease for a review and we must see one or the other.
    const candidates = await tx.$queryRaw<Candidate[]>`
      SELECT s.id, s.reviewers, 'reviewers-disagree' = ANY(s.doubts) AS disputed,
        ARRAY(SELECT reviewer FROM "Lease" WHERE "sampleId" = s.id AND reviewer <> ${reviewer}) AS holders
      FROM unnest(${ids}::int[]) WITH ORDINALITY AS asked(id, place) JOIN "Sample" s USING (id)
      WHERE s."datasetId" = ${datasetId} ORDER BY place`
    const found = new Map(candidates.map((candidate) => [candidate.id, candidate]))

    const claims: Claim[] = []
    const leased = new Set<number>()
    let held = 0
    for (const id of ids) {
      const candidate = found.get(id)
      const claim = candidate ? claimOf(candidate) : { id, status: 'done' as const }
      claims.push(claim)
      if (!candidate || claim.status !== 'yours') continue
      // Looking again at one's own verdict keeps nobody from the second review.
      const isOwn = candidate.reviewers.includes(reviewer)
      if (purpose === 'adjudicate' ? candidate.disputed : !isOwn) leased.add(id)
      if (++held === HELD) break
    }
    await tx.$executeRaw`
      INSERT INTO "Lease" ("sampleId", reviewer, until)
      SELECT unnest(${[...leased]}::int[]), ${reviewer}, ${new Date(now.getTime() + LEASE_MS)}
      ON CONFLICT ("sampleId", reviewer) DO UPDATE SET until = excluded.until`
    return claims
  })
}
