import { passageOf, type Gate } from '@/core/audit/gate'
import type { Db } from '@/server/db/types'
import { profilesOf } from '../audit/digests'
import type { Candidate } from './candidates'

/** The state of an accepted sample that a policy's own gate does not pass. */
export const BELOW_GATE = 'below-gate'

/** A review or an open doubt outranks any gate, and an imported rejection stays its source's. */
const isMovable = ({ decision, doubts, verdict, origin }: Candidate) =>
  decision === null &&
  doubts.length === 0 &&
  (verdict === 'accepted' || (verdict === 'rejected' && origin === 'native'))

/** The candidates as they stand under a policy's own gate. */
export async function regate(db: Db, candidates: Candidate[], gate: Gate): Promise<Candidate[]> {
  const movable = candidates.filter(isMovable).flatMap(({ attemptId }) => attemptId ?? [])
  const profiles = await profilesOf(db, movable)
  return candidates.map((sample) => {
    const profile = profiles.get(sample.attemptId ?? 0)
    if (!profile) return sample
    if (passageOf(profile, gate).verdict === 'accepted') return { ...sample, state: 'in' }
    return sample.state === 'in' ? { ...sample, state: BELOW_GATE } : sample
  })
}
