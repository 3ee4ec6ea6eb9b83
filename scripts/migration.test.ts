import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { readMigrations } from '@/server/db/migrate'
import { readSchema, snapshotFile, writeMigration } from './migration'

const schema = readSchema()

test('the migrations have caught up with the schema', () => {
  const snapshot = readFileSync(snapshotFile(), 'utf8')
  expect(snapshot, 'Run: npx tsx scripts/migration.ts <name>').toBe(schema)
})

test('each migration holds what changed since the last, and a comment needs none', async () => {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'verievol-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const grown = `${schema}\nmodel Note {\n  id Int @id\n}\n`

  await writeMigration(schema, undefined, folder)
  await writeMigration(grown, 'add notes', folder)
  await writeMigration(`${grown}// A comment.\n`, undefined, folder)

  const migrations = readMigrations(folder)
  expect(migrations.map(({ name }) => name)).toEqual(['0001_initial', '0002_add_notes'])
  expect(migrations[0].sql).toContain('CREATE TABLE "Dataset"')
  expect(migrations[1].sql.match(/CREATE TABLE \S+/g)).toEqual(['CREATE TABLE "Note"'])
})
