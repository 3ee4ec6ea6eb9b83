import pLimit from 'p-limit'
import type { Pool } from 'pg'
import { policyOf, type Policy } from '@/core/review/policy'
import { ATTEMPTS, columnNames, columnSql } from './facets'
import { SampleIndex, type IndexRow } from './sample-index'

/** Samples to a query: on the embedded engine every other query waits for it. */
const CHUNK = 2000

// OFFSET keeps the seed to a look-up by key, where a planner without statistics would scan.
const rowsOf = (samples: string) => `
  SELECT s.id, s.question, seed."sourceId", seed.images[1], s.answer,
    ${columnNames.map((name) => columnSql[name])}
  FROM (${samples}) s, ${ATTEMPTS},
    LATERAL (SELECT "sourceId", images FROM "Seed" WHERE id = s."seedId" OFFSET 0) seed`

// Comparing whole rows leaves the planner only the index on both, whatever the datasets' sizes.
const NEXT_ROWS = rowsOf(`SELECT * FROM "Sample"
  WHERE ("datasetId", id) > ($1, $2) AND "datasetId" <= $1 ORDER BY "datasetId", id LIMIT ${CHUNK}`)
const NAMED_ROWS = rowsOf(`SELECT s.* FROM unnest($1::int[]) asked,
  LATERAL (SELECT * FROM "Sample" WHERE id = asked OFFSET 0) s`)

// The subqueries hide the values from the planner, so that it keeps one plan.
const changedIn = (table: string) => `
  SELECT id FROM "${table}" WHERE "datasetId" = d.id AND id + 0 <= (SELECT $3::int)
    AND "changedIn" >= (SELECT pg_snapshot_xmin($2)) AND "changedIn" < (SELECT pg_snapshot_xmax(now))
    AND NOT pg_visible_in_snapshot("changedIn", (SELECT $2::pg_snapshot))`

/** All that a request needs of the database when nothing has changed. */
const NEWS = `
  SELECT d.id AS "datasetId", now::text AS snapshot, pg_postmaster_start_time()::text AS started,
    (SELECT policy FROM "ReviewPolicy" WHERE "datasetId" = d.id),
    coalesce((SELECT CASE WHEN "datasetId" = d.id THEN id END FROM "Sample"
      WHERE "datasetId" <= d.id ORDER BY "datasetId" DESC, id DESC LIMIT 1), 0) AS last,
    ARRAY(${changedIn('Sample')} UNION ALL ${changedIn('DeletedSample')}) AS changed
  FROM "Dataset" d, pg_current_snapshot() now WHERE d.name = (SELECT $1::text)`

interface News {
  datasetId: number
  snapshot: string
  /** When the database started. After a crash it may give out a transaction's id again. */
  started: string
  policy: unknown
  /** The dataset's highest id. */
  last: number
  changed: number[]
}

export interface Indexed {
  datasetId: number
  policy: Policy
  index: SampleIndex
}

const asText = { getTypeParser: () => (text: string) => text }

/** Reads a dataset into an index in the order of ids, and keeps what it has read up to date. */
export class Follower {
  private index = new SampleIndex()
  /** The index holds every sample up to this id, as it was at `seen` or later. */
  private through = 0
  private seen: Omit<News, 'changed'> | undefined
  private readonly inTurn = pLimit(1)
  private nextNews: Promise<News | undefined> | undefined
  private extending: Promise<void> | undefined

  constructor(
    private readonly pool: Pool,
    private readonly dataset: string,
  ) {}

  /**
   * The index with all that any process had committed by now; undefined if there is no such dataset.
   * @param isEnough whether the first samples will do, while the others are still being read
   */
  async current(isEnough?: (index: SampleIndex) => boolean): Promise<Indexed | undefined> {
    // Requests share a query only if it starts after they came.
    const news = await (this.nextNews ??= this.inTurn(() => this.catchUp()))
    if (!news) return undefined
    await this.readThrough(news.last, isEnough)
    // Whoever needs the rest will hear of a failure.
    this.readThrough(news.last).catch(() => {})
    return { datasetId: news.datasetId, policy: policyOf(news), index: this.index }
  }

  private async readThrough(last: number, isEnough?: (index: SampleIndex) => boolean) {
    while (this.through < last && !isEnough?.(this.index)) {
      await (this.extending ??= this.inTurn(() => this.extend(last)).finally(() => {
        this.extending = undefined
      }))
    }
  }

  private async extend(last: number): Promise<void> {
    const rows = await this.read('next-rows', NEXT_ROWS, [this.seen!.datasetId, this.through])
    if (rows.length === 0) this.through = Math.max(this.through, last)
    for (const [id] of rows) this.through = Math.max(this.through, Number(id))
  }

  private async catchUp(): Promise<News | undefined> {
    const { seen, dataset, through } = this
    const asking = this.pool.query<News>({
      name: 'news',
      text: NEWS,
      values: [dataset, seen?.snapshot, through],
    })
    this.nextNews = undefined
    const [news] = (await asking).rows
    if (!news) return undefined
    const { changed, ...now } = news
    if (seen && (seen.started !== now.started || seen.datasetId !== now.datasetId)) {
      this.index = new SampleIndex()
      this.through = 0
    } else await this.readAgain(changed)
    this.seen = now
    return news
  }

  private async readAgain(changed: number[]): Promise<void> {
    for (let from = 0; from < changed.length; from += CHUNK) {
      const ids = changed.slice(from, from + CHUNK)
      const rows = await this.read('named-rows', NAMED_ROWS, [ids])
      const found = new Set(rows.map(([id]) => Number(id)))
      for (const id of ids) if (!found.has(id)) this.index.remove(id)
    }
  }

  /** Straight from the driver, which builds rows several times as fast as Prisma. */
  private async read(name: string, text: string, values: unknown[]): Promise<IndexRow[]> {
    const query = { name, text, values, rowMode: 'array' as const, types: asText }
    const { rows } = await this.pool.query<IndexRow>(query)
    for (const row of rows) this.index.put(row)
    return rows
  }
}
