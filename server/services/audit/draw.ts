import { randomInt } from 'node:crypto'
import { contractSchema } from '@/core/answers'
import { AUDIT_VERSION, auditOf, drawPlaces, planAudit } from '@/core/audit/audit'
import type { Audit, AuditGoal, AuditRecord, DrawnRow, ReleaseAudit } from '@/core/audit/audit'
import { InputError } from '@/core/errors'
import { Counter } from '@/core/release/summary'
import type { Db, Tx } from '@/server/db/types'
import { findDataset, lockDataset } from '../datasets'
import {
  findRelease,
  linesOf,
  listReleases,
  rowOf,
  rowSetOf,
  rowsOf,
  type Release,
} from '../releases/stored'
import type { Reviewing } from '../review/blind'
import { factsOf } from './facts'
import { carryRulings } from './rulings'

interface Item {
  sampleId: number
  attemptId: number | null
  row: DrawnRow
}

interface PlanRequest {
  dataset: string
  release: string
  goal: AuditGoal
}

/** Newest first. */
export async function listAudits(db: Db | Tx, dataset: string): Promise<Audit[]> {
  const where = { datasetId: (await findDataset(db, dataset)).id }
  return (await db.audit.findMany({ where, orderBy: { id: 'desc' } })).map(auditOf)
}

/** Rows come in the order of their sample ids, so one pass over both finds a shared one. */
async function overlap(db: Db, a: Release, b: Release): Promise<boolean> {
  const [ours, theirs] = [rowsOf(rowSetOf(db, a)), rowsOf(rowSetOf(db, b))]
  let other = await theirs.next()
  for await (const { sampleId } of ours) {
    while (!other.done && other.value.sampleId < sampleId) other = await theirs.next()
    if (other.done || other.value.sampleId === sampleId) return !other.done
  }
  return false
}

export async function planRelease(db: Db, { dataset, release: name, goal }: PlanRequest) {
  const release = await findRelease(db, dataset, name)
  const earlier: ReleaseAudit[] = []
  for (const other of await listReleases(db, dataset)) {
    if (other.audits.length > 0 && (await overlap(db, release, other)))
      earlier.push(...other.audits)
  }
  earlier.sort((a, b) => a.id - b.id)
  return { release, plan: planAudit(goal, release.summary.rows, earlier) }
}

/** The seed is never the user's, who could otherwise try seeds until a draw looked clean. */
function newDraw(createdBy: string, population: number, size: number) {
  const seed = randomInt(2 ** 31)
  const createdAt = new Date().toISOString()
  const record = { version: AUDIT_VERSION, createdAt, createdBy, seed, population, size } as const
  return { record: { ...record, end: null }, places: drawPlaces(seed, population, size) }
}

/** `known` is how many audits the plan counted on: two at once must not spend the same risk. */
async function store(
  db: Db,
  { dataset, releaseId, known }: { dataset: string; releaseId?: number; known: number },
  record: AuditRecord,
  items: Item[],
): Promise<Audit> {
  const { id: datasetId } = await findDataset(db, dataset)
  return db.$transaction(async (tx) => {
    await lockDataset(tx, datasetId)
    if ((await tx.audit.count({ where: { datasetId } })) !== known) {
      throw new InputError('Another audit was drawn meanwhile. Look at the plan again.')
    }
    const { id } = await tx.audit.create({ data: { datasetId, releaseId, record } })
    await tx.auditItem.createMany({
      data: items.map((item, position) => ({ ...item, auditId: id, position })),
    })
    await carryRulings(tx, id)
    return { id, ...record }
  })
}

export async function drawFromRelease({ db, reviewer }: Reviewing, request: PlanRequest) {
  const { dataset } = request
  const known = (await listAudits(db, dataset)).length
  const { release, plan } = await planRelease(db, request)
  const open = release.audits.find(({ end }) => !end)
  if (open) throw new InputError(`Audit ${open.id} of ${release.name} is still open.`)

  const { record, places } = newDraw(reviewer, release.summary.rows, plan.size)
  const positions = new Map(places.map((place, position) => [place, position]))
  const items: Item[] = []
  let place = 0
  for await (const page of rowSetOf(db, release).pages())
    for (const line of linesOf(page)) {
      const position = positions.get(place++)
      if (position === undefined) continue
      const { sampleId, attemptId, ...row } = rowOf(line)
      const { question, choices, contract, label, overridden } = row
      const images = row.images.map(({ hash }) => hash)
      items[position] = {
        sampleId,
        attemptId,
        row: { question, choices, contract, images, label, overridden, failedChecks: [] },
      }
    }
  const about = { of: 'release', ...record, release: release.name, plan } as const
  return store(db, { dataset, releaseId: release.id, known }, about, items)
}

/** Draws from the rejects that reached an answer, to learn how many of those answers were right. */
export async function drawFromRejects(
  { db, reviewer }: Reviewing,
  { dataset, size }: { dataset: string; size: number },
) {
  const known = (await listAudits(db, dataset)).length
  const table = await factsOf(db, dataset)
  const rejects = table
    .where(({ stoppedBy }) => stoppedBy)
    .sort((a, b) => a.id - b.id)
    .map(({ attemptId, kind }) => ({ attemptId, failedChecks: table.kinds.at(kind).stoppedBy! }))
  if (rejects.length === 0) throw new InputError('No rejected sample has an answer to audit.')
  const stopped = new Counter()
  for (const check of rejects.flatMap(({ failedChecks }) => failedChecks)) stopped.add(check)

  const { record, places } = newDraw(reviewer, rejects.length, Math.min(size, rejects.length))
  const drawn = places.map((place) => rejects[place]!)
  const attempts = await db.attempt.findMany({
    where: { id: { in: drawn.map(({ attemptId }) => attemptId) } },
    select: { id: true, answer: true, sample: { include: { seed: { select: { images: true } } } } },
  })
  const byId = new Map(attempts.map((attempt) => [attempt.id, attempt]))
  const items = drawn.map(({ attemptId, failedChecks }): Item => {
    const { answer, sample } = byId.get(attemptId)!
    const { question, choices, seed } = sample
    const asked = { question, choices, contract: contractSchema.parse(sample.contract), ...seed }
    const row = { ...asked, label: answer!, overridden: false, failedChecks }
    return { sampleId: sample.id, attemptId, row }
  })
  const counts = Object.fromEntries(stopped.list().map(({ name, count }) => [name, count]))
  return store(db, { dataset, known }, { of: 'rejects', ...record, stopped: counts }, items)
}
