import { rmSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { temporaryDatabase, temporaryHome } from '@/test/database'
import { openDatabase } from '../open'
import { engineFiles } from './folder'
import { createGateway } from './gateway'
import { openPostgres } from './postgres'

const soon = { timeout: 60_000, interval: 200 }
const importAssets = `
  INSERT INTO "Asset" SELECT md5(n::text), n, n, 'png' FROM generate_series(1, 2000) n`
const formatsSql = `
  SELECT most_common_vals::text AS value FROM pg_stats
  WHERE tablename = 'Asset' AND attname = 'format'`
const valueOf = async (pool, sql) => (await pool.query(sql)).rows[0]?.value

test('a running engine analyses, vacuums and checkpoints by itself', async () => {
  const { pool, close } = await temporaryDatabase()
  onTestFinished(close)

  await pool.query(importAssets)
  await expect.poll(() => valueOf(pool, formatsSql), soon).toBe('{png}')

  await pool.query('DELETE FROM "Asset"')
  const size = `SELECT pg_relation_size('"Asset"')::int AS value`
  await expect.poll(() => valueOf(pool, size), soon).toBe(0)

  const redo = 'SELECT redo_lsn AS value FROM pg_control_checkpoint()'
  const before = await valueOf(pool, redo)
  await pool.query(`SELECT pg_logical_emit_message(true, 'filler', repeat('x', 70000000))`)
  await expect.poll(() => valueOf(pool, redo), soon).not.toBe(before)
})

test('an import by a short command leaves statistics behind', async () => {
  const home = await temporaryHome()
  const command = await openDatabase({ home })
  await command.pool.query(importAssets)
  await command.close()

  // Not through an engine, which would soon make up for it.
  const postgres = await openPostgres(engineFiles(home).data, expect.unreachable)
  onTestFinished(() => postgres.close().then(() => rmSync(home, { recursive: true })))
  expect(await createGateway(postgres).inTurn((query) => query(formatsSql))).toEqual([['{png}']])
})
