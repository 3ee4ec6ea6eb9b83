// Blind mode, for all that shows an answer outside the review screen.
import { allows, type Role } from '@/core/access/roles'
import type { Diff } from '@/core/release/diff'
import type { Db } from '@/server/db/types'
import { auditProgress } from '../audit/progress'
import { calibrationOf, type Calibration } from '../runs/calibration'
import { findDataset } from '../datasets'
import { compareReleases } from '../releases/stored'
import { firstSamplesOf } from '../views/run-detail'
import { withheldFrom, type Reviewing } from './blind'
import { reviewPolicy } from './policy'

type Asking = Reviewing & { role: Role }

const WITHHELD = '(withheld)'

async function isRunBlind(db: Db, id: number): Promise<boolean> {
  const run = await db.run.findUnique({ where: { id }, select: { datasetId: true } })
  return run !== null && (await reviewPolicy(db, run.datasetId)).blind
}

/** An admin may export every answer anyway. */
const isBlindTo = async ({ db, role }: Asking, dataset: string) =>
  !allows(role, 'admin') && (await reviewPolicy(db, (await findDataset(db, dataset)).id)).blind

/** A reason goes with its answer, which it often quotes. */
export async function runSamplesFor(wb: Reviewing, runId: number) {
  const samples = await firstSamplesOf(wb, runId)
  if (!(await isRunBlind(wb.db, runId))) return samples
  const withheld = await withheldFrom(
    wb,
    samples.map(({ id }) => id),
  )
  return samples.map((one) => (withheld.has(one.id) ? { ...one, answer: null, reason: '' } : one))
}

/** Its examples are seeds with their answers, and a seed's question may be a sample's. */
export async function calibrationFor(wb: Asking, runId: number): Promise<Calibration> {
  const calibration = await calibrationOf(wb, runId)
  const isOpen = allows(wb.role, 'admin') || !(await isRunBlind(wb.db, runId))
  return isOpen ? calibration : { ...calibration, wrongAccepts: [] }
}

export async function comparisonFor(
  wb: Asking,
  request: Parameters<typeof compareReleases>[1],
): Promise<Diff> {
  const diff = await compareReleases(wb.db, request)
  if (!(await isBlindTo(wb, request.dataset))) return diff
  const withheld = await withheldFrom(
    wb,
    diff.changes.map(({ sampleId }) => sampleId),
  )
  const changes = diff.changes.map((change) =>
    withheld.has(change.sampleId)
      ? { ...change, before: change.before && WITHHELD, after: change.after && WITHHELD }
      : change,
  )
  return { ...diff, changes }
}

/** A ruling takes the label, so the disputes of a blind dataset's audits are left to admins. */
export async function auditProgressFor(wb: Asking, request: Parameters<typeof auditProgress>[1]) {
  const progress = await auditProgress(wb, request)
  const isWithheld = progress.item?.dispute && (await isBlindTo(wb, request.dataset))
  return isWithheld ? { ...progress, item: null } : progress
}
