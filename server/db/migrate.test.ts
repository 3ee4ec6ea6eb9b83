import { afterEach, beforeEach, expect, test } from 'vitest'
import { temporaryDatabase } from '@/test/database'
import { migrate, readMigrations } from './migrate'
import { openDatabase } from './open'

let database
beforeEach(async () => void (database = await temporaryDatabase()))
afterEach(() => database.close())

const oursAnd = (...scripts) => [
  ...readMigrations(),
  ...scripts.map((sql, n) => ({ name: `900${n}_test`, sql })),
]
const rowsOf = async (sql) => (await database.pool.query({ text: sql, rowMode: 'array' })).rows

test('concurrent starters apply a migration once, whatever its line endings', async () => {
  const sql = `-- One; two\nCREATE TABLE added AS SELECT 'a;b' AS text;\n`
  await Promise.all([1, 2, 3].map(() => migrate(database.pool, oursAnd(sql))))
  await migrate(database.pool, oursAnd(sql.replaceAll('\n', '\r\n')))
  expect(await rowsOf('SELECT * FROM added')).toEqual([['a;b']])
})

test('a bad migration is undone whole, and can be mended', async () => {
  const [good, half] = ['CREATE TABLE good ()', 'CREATE TABLE half ();']
  await expect(migrate(database.pool, oursAnd(good, `${half} SELECT 1/0`))).rejects.toThrow(
    'Migration 9001_test failed and was undone: division by zero',
  )
  const tables = `SELECT to_regclass('good'), to_regclass('half')`
  expect(await rowsOf(tables)).toEqual([['good', null]])
  await migrate(database.pool, oursAnd(good, half))
  expect(await rowsOf(tables)).toEqual([['good', 'half']])
})

test("a newer version's database is refused untouched", async () => {
  await migrate(database.pool, oursAnd('SELECT 1'))
  await database.pool.query('DROP SCHEMA graphile_worker CASCADE')
  await expect(openDatabase(database)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining('does not know (9000_test)'),
  })
  // The same name with other content is as unknown, and holds back those after it.
  await expect(
    migrate(database.pool, oursAnd('SELECT 2', 'CREATE TABLE later ()')),
  ).rejects.toThrow('does not know (9000_test)')
  const added = `SELECT to_regnamespace('graphile_worker'), to_regclass('later')`
  expect(await rowsOf(added)).toEqual([[null, null]])
})
