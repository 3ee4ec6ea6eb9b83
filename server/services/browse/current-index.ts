import { LRUCache } from 'lru-cache'
import pLimit from 'p-limit'
import { facetNames, rangeNames } from '@/core/browse/filter'
import type { Db, Tx } from '@/server/db/types'
import { FACET_SOURCE, facets } from './facets'
import { SampleIndex } from './sample-index'

/** Samples to a query: on the embedded engine every other query waits for it. */
const CHUNK = 1000
/** Past this many samples in all, the dataset that was browsed longest ago is forgotten. */
const KEPT_SAMPLES = 500_000
const BETWEEN_CELLS = '\x1e'

const cells = [
  ...facetNames.map((name) => facets[name].sql),
  ...rangeNames.map((name) => `s."${name}"`),
].map((sql) => `coalesce((${sql})::text, '')`)

// A line break parts the two texts: no term that is typed into one line can span it.
const rowsSql = `
  SELECT s.id, concat_ws('${BETWEEN_CELLS}', ${cells}) AS cells,
    concat_ws(chr(10), s.question, (SELECT "sourceId" FROM "Seed" WHERE id = s."seedId")) AS text
  FROM ${FACET_SOURCE} WHERE s.id = ANY($1::int[])`

interface Changes {
  ids: number[]
  snapshot: string
  /** When the database started. After a crash it may give out a transaction's id again. */
  started: string
}

async function changesSince(db: Db, datasetId: number, seen?: Changes): Promise<Changes> {
  const since = `AND "changedIn" >= pg_snapshot_xmin($2::pg_snapshot)
    AND "changedIn" < pg_snapshot_xmax(pg_current_snapshot())
    AND NOT pg_visible_in_snapshot("changedIn", $2::pg_snapshot)`
  const [changes] = await db.$queryRawUnsafe<[Changes]>(
    `SELECT pg_current_snapshot()::text AS snapshot, pg_postmaster_start_time()::text AS started,
      to_json(ARRAY(SELECT id FROM "Sample" WHERE "datasetId" = $1 ${seen ? since : ''})) AS ids`,
    datasetId,
    ...(seen ? [seen.snapshot] : []),
  )
  return seen && seen.started !== changes.started ? changesSince(db, datasetId) : changes
}

/** Gives a function that brings one dataset's index up to date. */
function follow(db: Db, datasetId: number): () => Promise<SampleIndex> {
  const index = new SampleIndex()
  const inTurn = pLimit(1)
  let seen: Changes | undefined
  return () =>
    inTurn(async () => {
      const changes = await changesSince(db, datasetId, seen)
      const ids = changes.ids.sort((a, b) => a - b)
      for (let from = 0; from < ids.length; from += CHUNK) {
        const rows = await db.$queryRawUnsafe<{ id: number; cells: string; text: string }[]>(
          rowsSql,
          ids.slice(from, from + CHUNK),
        )
        for (const row of rows) index.put(row.id, row.text, row.cells.split(BETWEEN_CELLS))
      }
      seen = { ...changes, ids: [] }
      return index
    })
}

const followed = new WeakMap<Db | Tx, LRUCache<number, () => Promise<SampleIndex>>>()

/** The dataset's index, holding all that any process had committed when it was asked for. */
export async function currentIndex(db: Db, datasetId: number): Promise<SampleIndex> {
  const kept = followed.get(db) ?? new LRUCache({ maxSize: KEPT_SAMPLES })
  followed.set(db, kept)
  const catchUp = kept.get(datasetId) ?? follow(db, datasetId)
  if (!kept.has(datasetId)) kept.set(datasetId, catchUp, { size: 1 })
  const index = await catchUp()
  // The cache takes a size only with a new entry.
  kept.delete(datasetId)
  kept.set(datasetId, catchUp, { size: Math.min(KEPT_SAMPLES, index.size + 1) })
  return index
}

/** As `currentIndex`, but builds none: for one command, a scan is quicker. */
export const indexIfBuilt = (db: Db | Tx, datasetId: number): Promise<SampleIndex> | undefined =>
  followed.get(db)?.get(datasetId)?.()
