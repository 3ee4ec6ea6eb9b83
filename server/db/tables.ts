// Rows as PostgreSQL's own text, which any engine and version reads back exactly. Tables come from
// the catalogue, so that none is ever left out.
import pg from 'pg'

export interface Table {
  name: string
  columns: string[]
}
export type Row = (string | null)[]

const quote = pg.escapeIdentifier
const BATCH_CHARACTERS = 4_000_000
const BATCH_VALUES = 10_000
const asText = { getTypeParser: () => String }

const sizeOf = (row: Row) => row.reduce((sum, value) => sum + (value?.length ?? 0) + 1, 0)
const columnList = ({ columns }: Table) => columns.map(quote).join()

export async function listTables(client: pg.PoolClient): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT relname AS name, array_agg(attname::text ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = current_schema::regnamespace AND relkind = 'r'
      AND relname <> '_prisma_migrations' AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname`)
  return rows
}

/** Until the transaction ends, every read sees the same state. */
export async function beginSnapshot(client: pg.PoolClient): Promise<void> {
  await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
    SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 3; SET LOCAL statement_timeout = 0;
    SET LOCAL idle_in_transaction_session_timeout = 0`)
}

export async function* readRows(client: pg.PoolClient, table: Table): AsyncGenerator<Row[]> {
  await client.query(
    `DECLARE reading CURSOR FOR SELECT ${columnList(table)} FROM ${quote(table.name)}`,
  )
  for (let count = 4; ;) {
    const text = `FETCH ${count} FROM reading`
    const { rows } = await client.query<Row>({ text, rowMode: 'array', types: asText })
    if (rows.length === 0) break
    yield rows
    // A row holds anything from ten bytes to megabytes.
    const size = rows.reduce((sum, row) => sum + sizeOf(row), 0)
    count = Math.ceil(rows.length * Math.min(4, BATCH_CHARACTERS / size))
  }
  await client.query('CLOSE reading')
}

/** Gives the number of rows. */
export async function writeRows(
  client: pg.PoolClient,
  table: Table,
  rows: AsyncIterable<Row>,
): Promise<number> {
  const width = table.columns.length
  let batch: Row[] = []
  let [size, count] = [0, 0]
  async function flush() {
    const places = batch.map((row, r) => `(${row.map((_, c) => `$${r * width + c + 1}`)})`)
    const sql = `INSERT INTO ${quote(table.name)} (${columnList(table)}) VALUES ${places}`
    await client.query(sql, batch.flat())
    count += batch.length
    batch = []
    size = 0
  }
  for await (const row of rows) {
    size += sizeOf(row)
    if (batch.push(row) * width > BATCH_VALUES || size > BATCH_CHARACTERS) await flush()
  }
  if (batch.length > 0) await flush()
  return count
}

/** The last id that each sequence gave out. */
export async function readSequences(client: pg.PoolClient): Promise<Record<string, string>> {
  const { rows } = await client.query<[string, string]>({
    text: `SELECT sequencename, last_value FROM pg_sequences
      WHERE schemaname = current_schema AND last_value IS NOT NULL`,
    rowMode: 'array',
  })
  return Object.fromEntries(rows)
}

export async function writeSequences(client: pg.PoolClient, last: Record<string, string>) {
  for (const [name, value] of Object.entries(last)) {
    await client.query('SELECT setval($1, $2)', [quote(name), value])
  }
}

/** Locks every table, so that the answer holds until the transaction ends. */
export async function isEmpty(client: pg.PoolClient): Promise<boolean> {
  const names = (await listTables(client)).map(({ name }) => quote(name))
  await client.query(`LOCK ${names}`)
  const anyRow = names.map((name) => `EXISTS (SELECT FROM ${name})`).join(' OR ')
  return (await client.query(`SELECT WHERE ${anyRow}`)).rowCount === 0
}

/** Samples and attempts name each other, so no order of tables would do. The keys are checked after. */
export async function withoutForeignKeys(client: pg.PoolClient, work: () => Promise<void>) {
  const { rows: keys } = await client.query<{ drop: string; add: string }>(`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
    FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema::regnamespace`)
  for (const { drop } of keys) await client.query(drop)
  await work()
  for (const { add } of keys) await client.query(add)
}
