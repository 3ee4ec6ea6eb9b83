import fs from 'node:fs'
import path from 'node:path'
import { afterAll, expect, test, vi } from 'vitest'
import { temporaryDatabase } from '@/test/database'
import { readMigrations } from '../migrate'
import { openDatabase } from '../open'
import { copyDatabase, dailyCopies } from './copies'

const database = await temporaryDatabase()
const { home, pool } = database
afterAll(database.close)

const checkpoint = () => pool.query('CHECKPOINT')
const copies = (kind) =>
  fs.readdirSync(path.join(home, 'backups')).filter((name) => name.startsWith(kind))

/** Puts a copy in the place of a database, as docs/storage.md says to. */
async function queryCopy(name, sql) {
  const other = fs.mkdtempSync(path.join(home, 'other-'))
  fs.renameSync(path.join(home, 'backups', name), path.join(other, 'database'))
  const opened = await openDatabase({ home: other })
  return (await opened.pool.query(sql).finally(opened.close)).rows[0]
}

test('a copy taken amid writes holds whole transactions, and all that came before it', async () => {
  await pool.query(`CREATE TABLE account AS SELECT id, 0 AS sum FROM generate_series(1, 5000) id;
    CREATE INDEX ON account (sum); CREATE TABLE transfer (id serial PRIMARY KEY)`)
  let [transfers, before, copied] = [0, 0, false]
  const writing = (async () => {
    for (; !copied; transfers++) {
      await pool.query(`UPDATE account SET sum = sum + 1 WHERE id = ${1 + ((transfers * 997) % 5000)};
        INSERT INTO transfer DEFAULT VALUES`)
    }
  })()
  await copyDatabase(home, 'daily', () => checkpoint().then(() => (before = transfers)))
  copied = true
  await writing
  const { total, count } = await queryCopy(
    copies('daily')[0],
    'SELECT sum(sum)::int AS total, (SELECT count(*)::int FROM transfer) FROM account',
  )
  expect(total).toBe(count)
  expect(count).toBeGreaterThan(before)
})

test('there is a copy a day, none in the first minute, and the last two are kept', async () => {
  const start = Date.now()
  const copyIfDue = dailyCopies(home, checkpoint)
  const after = async (hours) => {
    vi.setSystemTime(start + hours * 3_600_000)
    await copyIfDue().finally(vi.useRealTimers)
    return copies('daily').sort()
  }
  expect(await after(0)).toEqual([])
  const [first] = await after(1)
  expect(await after(3)).toEqual([first])
  const [, second] = await after(26)
  expect(await after(52)).toEqual([second, expect.stringMatching(/^daily-/)])
})

test('a migration is preceded by a copy, and an ordinary start is not', async () => {
  await (await openDatabase({ home })).close()
  expect(copies('before-migration')).toEqual([])
  await pool.query(`INSERT INTO "Dataset" (name) VALUES ('kept')`)
  const ruinous = { name: '9000_test', sql: 'DELETE FROM "Dataset"' }
  await (await openDatabase({ home }, [...readMigrations(), ruinous])).close()
  const [copy] = copies('before-migration')
  expect(await queryCopy(copy, 'SELECT name FROM "Dataset"')).toEqual({ name: 'kept' })
})
