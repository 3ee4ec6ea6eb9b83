import { createHash } from 'node:crypto'
import { promisify } from 'node:util'
import zlib from 'node:zlib'
import { auditOf, type ReleaseAudit } from '@/core/audit/audit'
import { Fault, InputError } from '@/core/errors'
import { diffRows, type Diff } from '@/core/release/diff'
import { releaseNameSchema, releaseRecordSchema, type ReleaseRecord } from '@/core/release/release'
import { releaseRowSchema, type ReleaseRow } from '@/core/release/row'
import type { Db } from '@/server/db/types'
import { findDataset } from '../datasets'
import type { RowSet } from './draft'

const inflate = promisify(zlib.inflate)

export interface Release extends ReleaseRecord {
  id: number
  /** Oldest first. */
  audits: ReleaseAudit[]
}

interface Stored {
  id: number
  record: unknown
}

const releaseOf = ({ id, record, audits }: Stored & { audits: Stored[] }): Release => ({
  id,
  audits: audits.map(auditOf).filter((audit) => audit.of === 'release'),
  ...releaseRecordSchema.parse(record),
})

/** Newest first. */
export async function listReleases(db: Db, dataset: string): Promise<Release[]> {
  const where = { datasetId: (await findDataset(db, dataset)).id, name: { not: null } }
  const include = { audits: { orderBy: { id: 'asc' } } } as const
  return (await db.release.findMany({ where, include, orderBy: { id: 'desc' } })).map(releaseOf)
}

export async function findRelease(db: Db, dataset: string, name: string): Promise<Release> {
  const releases = await listReleases(db, dataset)
  const wanted = releaseNameSchema.safeParse(name).data
  const release = releases.find((one) => one.name === wanted)
  if (release) return release
  const known =
    releases
      .slice(0, 20)
      .map((one) => one.name)
      .join(', ') || 'none yet'
  throw new InputError(`${dataset} has no release named “${name}”. Releases: ${known}.`)
}

const damaged = ({ name }: Release) =>
  new Fault(`The rows of release ${name} do not match its hash. Restore the data from a backup.`)

/** Throws after the last page if the rows are not those that were frozen. */
export function rowSetOf(db: Db, release: Release): RowSet<Release> {
  async function* pages() {
    const hash = createHash('sha256')
    for (let after = -1; ;) {
      const page = await db.releasePage.findFirst({
        where: { releaseId: release.id, first: { gt: after } },
        orderBy: { first: 'asc' },
      })
      if (!page) break
      const bytes = await inflate(page.body)
      hash.update(bytes)
      after = page.first
      yield bytes.toString()
    }
    if (hash.digest('hex') !== release.hash) throw damaged(release)
  }
  return { about: release, pages }
}

export const linesOf = (page: string): string[] => page.slice(0, -1).split('\n')

export const rowOf = (line: string): ReleaseRow => releaseRowSchema.parse(JSON.parse(line))

export async function* rowsOf({ pages }: RowSet): AsyncGenerator<ReleaseRow, void> {
  for await (const page of pages()) for (const line of linesOf(page)) yield rowOf(line)
}

export async function compareReleases(
  db: Db,
  { dataset, from, to }: { dataset: string; from: string; to: string },
): Promise<Diff> {
  const rowsIn = async (name: string) => rowsOf(rowSetOf(db, await findRelease(db, dataset, name)))
  return diffRows(await rowsIn(from), await rowsIn(to))
}
