import { promisify } from 'node:util'
import zlib from 'node:zlib'
import { InputError } from '@/core/errors'
import { diffRows } from '@/core/release/diff'
import { parsePolicy, type PolicyRequest } from '@/core/release/policy'
import { RELEASE_VERSION, releaseNameSchema, type ReleaseRecord } from '@/core/release/release'
import { tally, type Summary } from '@/core/release/summary'
import type { Db } from '@/server/db/types'
import type { Workbench } from '@/server/workbench'
import { lockDataset } from '../datasets'
import { judge, type Watcher } from './admissions'
import { candidatePages } from './candidates'
import { withDraft, type RowSet } from './draft'
import { checkNames } from './facets'
import { selectedOf, unrunSeeds } from './selected'
import { linesOf, listReleases, rowSetOf, rowsOf, type Release } from './stored'

const deflate = promisify(zlib.deflate)
const DAY_MS = 24 * 60 * 60 * 1000

export interface FreezeRequest extends Watcher {
  dataset: string
  /** By default v1, v2 and so on. */
  name?: string
  policy?: PolicyRequest
}

/** What a release would hold and leave out. It draws no split, so every row counts as training. */
export async function previewRelease(wb: Workbench, request: FreezeRequest): Promise<Summary> {
  const policy = parsePolicy(request.policy)
  const selected = await selectedOf(wb, request.dataset)
  await checkNames(wb.db, selected.dataset.id, policy)
  const { page: judged, isWithheld } = await judge(wb, selected.dataset.id, policy)
  const counts = tally()
  counts.leaveOut(...(await unrunSeeds(wb.db, selected)))
  for await (const page of candidatePages(wb.db, selected)) {
    request.signal?.throwIfAborted()
    for (const admission of await judged(page)) {
      if ('reason' in admission) counts.leaveOut(admission.reason)
      else {
        for (const image of admission.row.images) image.pointer = isWithheld(image.hash)
        counts.add(admission.row)
      }
    }
  }
  return counts.summary()
}

const nameTaken = (name: string) =>
  new InputError(`There is already a release named “${name}”, and releases never change.`)

function nameFor(wanted: string | undefined, releases: Release[]): string {
  if (wanted === undefined) {
    const numbers = releases.map(({ name }) => Number(/^v(\d{1,9})$/.exec(name)?.[1] ?? 0))
    return `v${Math.max(0, ...numbers) + 1}`
  }
  const { data: name, error } = releaseNameSchema.safeParse(wanted)
  if (error) throw new InputError(error.issues[0]!.message)
  if (releases.some((release) => release.name === name)) throw nameTaken(name)
  return name
}

/** Stores pages out of sight, one short statement each, and then gives them their name. */
async function store(db: Db, datasetId: number, record: ReleaseRecord, draft: RowSet) {
  const unfinished = { datasetId, name: null }
  // Left by a process that was killed.
  const long = new Date(Date.now() - DAY_MS)
  await db.release.deleteMany({ where: { ...unfinished, createdAt: { lt: long } } })
  const { id } = await db.release.create({ data: { datasetId } })
  try {
    let first = 0
    for await (const page of draft.pages()) {
      const body = new Uint8Array(await deflate(page, { level: 3 }))
      await db.releasePage.createMany({ data: { releaseId: id, first, body } })
      first += linesOf(page).length
    }
    await db.$transaction(async (tx) => {
      const { name } = record
      await lockDataset(tx, datasetId)
      if (await tx.release.count({ where: { datasetId, name } })) throw nameTaken(name)
      await tx.release.update({ where: { id }, data: { name, record } })
    })
    return id
  } finally {
    await db.release.deleteMany({ where: { ...unfinished, id } })
  }
}

export async function freezeRelease(wb: Workbench, request: FreezeRequest): Promise<Release> {
  const { db } = wb
  const policy = parsePolicy(request.policy)
  const selected = await selectedOf(wb, request.dataset)
  const releases = await listReleases(db, request.dataset)
  const name = nameFor(request.name, releases)
  const [last] = releases

  return withDraft(wb, selected, policy, { ...request, evidence: true }, async (draft) => {
    const { rows, leftOut } = draft.about.summary
    if (rows === 0) {
      const reasons = leftOut.map(({ reason, count }) => `${count}: ${reason}`)
      throw new InputError(['The release would have no rows.', ...reasons].join('\n'))
    }
    const diff = last && (await diffRows(rowsOf(rowSetOf(db, last)), rowsOf(draft)))
    const record: ReleaseRecord = {
      version: RELEASE_VERSION,
      name,
      createdAt: new Date().toISOString(),
      ...draft.about,
      since: last && diff ? { name: last.name, counts: diff.counts } : null,
    }
    return { id: await store(db, selected.dataset.id, record, draft), audits: [], ...record }
  })
}
