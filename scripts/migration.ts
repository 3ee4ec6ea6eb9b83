// Writes the next migration: npx tsx scripts/migration.ts [name]
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils'
import * as runtime from '@prisma/schema-engine-wasm/schema_engine_bg'
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { migrationsFolder, readMigrations } from '@/server/db/migrate'

export function readSchema(): string {
  const folder = path.join(migrationsFolder, '..', 'schema')
  const files = readdirSync(folder).sort()
  return files.map((file) => readFileSync(path.join(folder, file), 'utf8')).join('\n')
}

/** The schema as of the last migration. */
export const snapshotFile = (folder = migrationsFolder) => path.join(folder, 'schema.snapshot')

// Prisma's schema engine as wasm, since its native build is a download.
const main = createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm')
const bytes = readFileSync(path.join(path.dirname(main), 'schema_engine_bg.wasm'))
const { instance } = await WebAssembly.instantiate(bytes, { './schema_engine_bg.js': runtime })
runtime.__wbg_set_wasm(instance.exports)
;(instance.exports.__wbindgen_start as (() => void) | undefined)?.()

// The engine connects as it starts, although comparing two schemas needs no database.
const adapter = { provider: 'postgres', adapterName: 'none' } as const
const connect = async () => ({
  ...adapter,
  queryRaw: async () => ({ columnNames: [], columnTypes: [], rows: [] }),
  executeRaw: async () => 0,
  executeScript: async () => {},
  startTransaction: () => Promise.reject(new Error('There is no database.')),
  dispose: async () => {},
})
const noDatabase = { ...adapter, connect, connectToShadowDb: connect }

/** The SQL that leads from one schema to the next. */
async function difference(previous: string | undefined, next: string): Promise<string> {
  const engine = await runtime.SchemaEngine.new(
    { datamodels: [['schema.prisma', next]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(noDatabase),
  )
  const source = (content: string) => ({
    tag: 'schemaDatamodel' as const,
    files: [{ path: 'schema.prisma', content }],
  })
  const { stdout } = await engine.diff({
    from: previous === undefined ? { tag: 'empty' } : source(previous),
    to: source(next),
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  })
  return stdout ?? ''
}

/** Gives the new migration's file, or undefined if the change needs no SQL. */
export async function writeMigration(schema: string, name?: string, folder = migrationsFolder) {
  const snapshot = snapshotFile(folder)
  const previous = existsSync(snapshot) ? readFileSync(snapshot, 'utf8') : undefined
  const sql = await difference(previous, schema)
  mkdirSync(folder, { recursive: true })

  let file: string | undefined
  if (/^[^-\s]/m.test(sql)) {
    const number = parseInt(readMigrations(folder).at(-1)?.name ?? '0') + 1
    const label = name?.replace(/\W+/g, '_') ?? (number === 1 ? 'initial' : 'change')
    file = path.join(folder, `${String(number).padStart(4, '0')}_${label}`, 'migration.sql')
    mkdirSync(path.dirname(file))
    writeFileSync(file, sql)
  }
  writeFileSync(snapshot, schema)
  return file
}

if (process.argv[1] === import.meta.filename) {
  const file = await writeMigration(readSchema(), process.argv[2])
  console.log(file ? `Wrote ${path.relative('.', file)}` : 'No table changed.')
}
