import { z } from 'zod'
import { verdictsWanted } from '@/core/review/policy'
import { currentIndex } from '../browse/current-index'
import type { Reviewing } from './blind'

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

// One statement, since a verdict swaps a lease for a review and we must see one or the other.
const CANDIDATES = `
  SELECT s.id, coalesce(s.reviewers, '{}') AS reviewers,
    'reviewers-disagree' = ANY(s.doubts) AS disputed,
    ARRAY(SELECT reviewer FROM "Lease"
      WHERE "sampleId" = s.id AND reviewer <> $3 AND until > now()) AS holders
  FROM unnest($1::int[]) asked, LATERAL (SELECT * FROM "Sample" WHERE id = asked OFFSET 0) s
  WHERE s."datasetId" = $2`

const RENEW = `
  WITH ended AS (DELETE FROM "Lease"
    WHERE (until <= now() OR reviewer = $1 AND "sampleId" = ANY($3::int[]))
      AND NOT (reviewer = $1 AND "sampleId" = ANY($2::int[])))
  INSERT INTO "Lease" ("sampleId", reviewer, until)
  SELECT unnest($2::int[]), $1, now() + interval '${LEASE_MS} ms'
  ON CONFLICT ("sampleId", reviewer) DO UPDATE SET until = excluded.until`

/** Leases the first few of these samples that are free, and says why it passed over the others. */
export async function claimSamples(
  wb: Reviewing,
  { dataset, ids, release, purpose }: z.infer<typeof claimRequestSchema>,
): Promise<Claim[]> {
  const { pool, reviewer } = wb
  const { datasetId, policy } = await currentIndex(wb, dataset, () => true)

  function claimOf({ id, reviewers, disputed, holders }: Candidate): Claim {
    const isOwn = reviewers.includes(reviewer)
    if (purpose === 'adjudicate' ? !disputed : isOwn)
      return { id, status: isOwn ? 'yours' : 'done' }
    const wanted = purpose === 'adjudicate' ? 1 : verdictsWanted(id, policy) - reviewers.length
    if (wanted <= 0 && purpose === 'review') return { id, status: 'done' }
    const isFull = holders.length >= Math.max(1, wanted)
    return isFull ? { id, status: 'leased', by: holders } : { id, status: 'yours' }
  }

  // Prepared statements, straight on the driver: each move to the next sample claims anew.
  const client = await pool.connect()
  try {
    // A lease that a power cut takes is claimed again, so none waits for the disk.
    await client.query(`BEGIN; SET LOCAL synchronous_commit = off;
      SELECT pg_advisory_xact_lock(${LEASE_LOCKS}, ${datasetId})`)
    const { rows: candidates } = await client.query<Candidate>({
      name: 'lease-candidates',
      text: CANDIDATES,
      values: [ids, datasetId, reviewer],
    })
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
    await client.query({ name: 'renew', text: RENEW, values: [reviewer, [...leased], release] })
    await client.query('COMMIT')
    return claims
  } catch (error) {
    await client.query('ROLLBACK').catch(() => {})
    throw error
  } finally {
    client.release()
  }
}
