import pLimit from 'p-limit'
import { questionChecks, SELECTED } from '@/core/trace/checks'
import type { Db } from '@/server/db/types'
import { addEntries, ENTRY_VERSION, type Entry, type Prompt } from './entries'

const PAGE = 2000
const IMAGES_AT_ONCE = 4

interface Row extends Prompt {
  sampleId: number
}

/**
 * Indexes a dataset's evolved samples that no run has claimed, such as imported ones. Each call
 * looks only at the samples that came since the last.
 */
export function catchUp(
  db: Db,
  entryFor: (prompt: Prompt) => Promise<Entry>,
): (datasetId: number) => Promise<void> {
  const reached = new Map<number, number>()
  const running = new Map<number, Promise<void>>()
  const limit = pLimit(IMAGES_AT_ONCE)

  async function advance(datasetId: number): Promise<void> {
    for (;;) {
      const page = await db.$queryRaw<{ id: number; due: boolean }[]>`
        SELECT id, operator IS NOT NULL
          AND NOT "failedChecks" && ${[SELECTED, ...questionChecks]}::text[]
          AND (SELECT version FROM "IndexedPrompt" WHERE "sampleId" = id)
            IS DISTINCT FROM ${ENTRY_VERSION} AS due
        FROM "Sample" WHERE "datasetId" = ${datasetId} AND id > ${reached.get(datasetId) ?? 0}
        ORDER BY id LIMIT ${PAGE}`
      const due = page.filter((row) => row.due).map((row) => row.id)
      if (due.length > 0) await index(due)
      if (page.length > 0) reached.set(datasetId, page.at(-1)!.id)
      if (page.length < PAGE) return
    }
  }

  async function index(ids: number[]): Promise<void> {
    const rows = await db.$queryRaw<Row[]>`
      SELECT s.id AS "sampleId", s."datasetId", s.question, seed.images
      FROM "Sample" s JOIN "Seed" seed ON seed.id = s."seedId"
      WHERE s.id = ANY(${ids}::int[]) AND coalesce(cardinality(seed."missingImages"), 0) = 0
      ORDER BY s.id`
    const entries = limit.map(rows, async (row) => ({ ...row, ...(await entryFor(row)) }))
    await addEntries(db, await entries)
  }

  return (datasetId) => {
    const work =
      running.get(datasetId) ?? advance(datasetId).finally(() => running.delete(datasetId))
    running.set(datasetId, work)
    return work
  }
}
