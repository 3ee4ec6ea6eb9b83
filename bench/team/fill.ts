import path from 'node:path'
import type { PoolClient } from 'pg'
import { listTables, withoutForeignKeys } from '@/server/db/tables'
import { importPath } from '@/server/services/import/import'
import type { Workbench } from '@/server/workbench'
import { writeCorpus, type Entry } from '../workbench/corpus'

export const dataset = 'team'
export const IMPORTED = 2000
/** Reviewers start at the first sample, and never get this far. A million traces are gigabytes. */
export const WITH_TRACES = 100_000

/** More than any id of the import, so that a copy's ids are its original's plus a multiple. */
async function strideOf(client: PoolClient): Promise<number> {
  const highest = ['Seed', 'Sample', 'Attempt'].map((table) => `(SELECT max(id) FROM "${table}")`)
  return (await client.query(`SELECT greatest(${highest}) AS id`)).rows[0].id
}

async function multiply(client: PoolClient, copies: number): Promise<void> {
  const [tables, stride] = [await listTables(client), await strideOf(client)]
  const shifted = (...names: string[]) =>
    Object.fromEntries(names.map((name) => [name, `"${name}" + copy * ${stride}`]))
  const marked = (name: string) => ({ [name]: `"${name}" || ' ' || copy` })
  const changes: Record<string, Record<string, string>> = {
    Seed: { ...shifted('id'), ...marked('key'), ...marked('sourceId') },
    Sample: { ...shifted('id', 'seedId', 'parentId', 'currentAttemptId'), ...marked('question') },
    Attempt: shifted('id', 'sampleId'),
    Trace: shifted('attemptId'),
  }
  for (const [table, changed] of Object.entries(changes)) {
    const { columns } = tables.find(({ name }) => name === table)!
    const times = table === 'Trace' ? Math.min(copies, WITH_TRACES / IMPORTED - 1) : copies
    // Building an index afterwards is several times quicker than keeping it up.
    const { rows: indexes } = await client.query<{ name: string; sql: string }>(
      `SELECT indexrelid::regclass::text AS name, pg_get_indexdef(indexrelid) AS sql FROM pg_index
      WHERE indrelid = '"${table}"'::regclass AND NOT indisprimary`,
    )
    for (const { name } of indexes) await client.query(`DROP INDEX ${name}`)
    // OFFSET keeps the copies in the outer loop, so that rows lie in the order of their ids.
    await client.query(`INSERT INTO "${table}" (${columns.map((name) => `"${name}"`)})
      SELECT copied.* FROM generate_series(1, ${times}) copy, LATERAL (
        SELECT ${columns.map((name) => changed[name] ?? `"${name}"`)} FROM original_${table} OFFSET 0
      ) copied`)
    for (const { sql } of indexes) await client.query(sql)
    if (changed.id) {
      await client.query(
        `SELECT setval(pg_get_serial_sequence('"${table}"', 'id'), max(id)) FROM "${table}"`,
      )
    }
  }
}

/** Imports a corpus and copies it in SQL, up to the next multiple of its size. Gives the corpus. */
export async function fill(wb: Workbench, samples: number, seed: number): Promise<Entry[]> {
  const folder = path.join(wb.env.home, 'corpus')
  const entries = await writeCorpus(folder, { count: IMPORTED, seed, images: 100 })
  await importPath(wb, { dataset, path: folder })
  const client = await wb.pool.connect()
  try {
    await client.query(`BEGIN; SET LOCAL maintenance_work_mem = '256MB'`)
    for (const table of ['Seed', 'Sample', 'Attempt', 'Trace'])
      await client.query(
        `CREATE TEMP TABLE original_${table} ON COMMIT DROP AS TABLE "${table}" ORDER BY 1`,
      )
    await withoutForeignKeys(client, () => multiply(client, Math.ceil(samples / IMPORTED) - 1))
    await client.query('COMMIT')
    // As a database stands that has had the time to look after itself.
    await client.query('VACUUM ANALYZE')
    await client.query('CHECKPOINT')
  } finally {
    client.release()
  }
  return entries
}
