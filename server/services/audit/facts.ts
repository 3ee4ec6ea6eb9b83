import { LRUCache } from 'lru-cache'
import pLimit from 'p-limit'
import { DIGEST_VERSION } from '@/core/audit/digest'
import type { Db } from '@/server/db/types'
import { findDataset } from '../datasets'
import { FactTable } from './fact-table'
import { readFacts } from './read-facts'

/** Raise its number with any change to what a table holds: the samples are then read again. */
const VERSION = `${DIGEST_VERSION}1`
/** A table is stored again once this many samples have been read into it. */
const STORED_AFTER = 5000
const KEPT_DATASETS = 3

interface State {
  table: FactTable
  /** Every transaction before this one is in the table. */
  mark: string
  unstored: number
  /** When the database started. After a crash it may give out a transaction's id again. */
  started: string
}

/** A restore gives a row another `xmin`, and a mark means nothing in another database. */
async function load(db: Db, datasetId: number, started: string): Promise<State> {
  const [stored] = await db.$queryRaw<{ mark: string; body: Uint8Array }[]>`
    SELECT mark, body FROM "AuditFacts"
    WHERE "datasetId" = ${datasetId} AND version = ${VERSION} AND xmin::text = "storedIn"`
  return { table: new FactTable(stored?.body), mark: stored?.mark ?? '0', unstored: 0, started }
}

const store = (db: Db, datasetId: number, { table, mark }: State) => db.$executeRaw`
  INSERT INTO "AuditFacts" ("datasetId", version, mark, "storedIn", body)
  VALUES (${datasetId}, ${VERSION}, ${mark}, pg_current_xact_id()::xid::text, ${table.pack()})
  ON CONFLICT ("datasetId") DO UPDATE SET version = excluded.version, mark = excluded.mark,
    "storedIn" = excluded."storedIn", body = excluded.body`

async function advance(db: Db, datasetId: number, seen?: State): Promise<State> {
  const [{ mark, started }] = await db.$queryRaw<[{ mark: string; started: string }]>`
    SELECT pg_snapshot_xmin(pg_current_snapshot())::text AS mark,
      pg_postmaster_start_time()::text AS started`
  const state = seen?.started === started ? seen : await load(db, datasetId, started)
  const [{ ids }] = await db.$queryRaw<[{ ids: number[] }]>`
    SELECT to_json(ARRAY(SELECT id FROM "Sample"
      WHERE "datasetId" = ${datasetId} AND "changedIn" >= ${state.mark}::text::xid8)) AS ids`
  await readFacts(
    db,
    state.table,
    ids.sort((a, b) => a - b),
  )
  const next = { ...state, mark, unstored: state.unstored + ids.length }
  if (next.unstored < STORED_AFTER) return next
  await store(db, datasetId, next)
  return { ...next, unstored: 0 }
}

function follow(db: Db, datasetId: number): () => Promise<FactTable> {
  const inTurn = pLimit(1)
  let state: State | undefined
  return () => inTurn(async () => (state = await advance(db, datasetId, state)).table)
}

const followed = new WeakMap<Db, LRUCache<number, () => Promise<FactTable>>>()

/**
 * A dataset's facts, with all that any process had committed when they were asked for. Only the
 * samples that have changed are read, after a start too.
 */
export async function factsOf(db: Db, dataset: string): Promise<FactTable> {
  const { id } = await findDataset(db, dataset)
  const kept =
    followed.get(db) ??
    new LRUCache({ max: KEPT_DATASETS, memoMethod: (id: number) => follow(db, id) })
  followed.set(db, kept)
  return kept.memo(id)()
}
