import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { temporaryHome } from '@/test/database'
import { engineFiles } from './folder'
import { createGateway } from './gateway'
import { openPostgres } from './postgres'

test('a commit syncs the write-ahead log, and a checkpoint the tables and folders', async () => {
  const home = await temporaryHome()
  const { data } = engineFiles(home)
  const postgres = await openPostgres(data, expect.unreachable)
  const { fsyncSync } = fs
  const synced = new Set()
  const spy = vi.spyOn(fs, 'fsyncSync').mockImplementation((descriptor) => {
    fsyncSync(descriptor)
    synced.add(fs.fstatSync(descriptor).ino)
  })
  onTestFinished(async () => {
    spy.mockRestore()
    await postgres.close()
    fs.rmSync(home, { recursive: true })
  })
  const inode = (...parts) => fs.statSync(path.join(data, ...parts)).ino

  await createGateway(postgres).inTurn((query) => {
    for (const name of ['a', 'b', 'c']) {
      synced.clear()
      query(`INSERT INTO "Dataset" (name) VALUES ('${name}')`)
      const [[log]] = query('SELECT pg_walfile_name(pg_current_wal_lsn())')
      expect(synced).toContain(inode('pg_wal', log))
    }
    query('CHECKPOINT')
    const [[table]] = query(`SELECT pg_relation_filepath('"Dataset"')`)
    expect(synced).toContain(inode(table))
    expect(synced).toContain(inode('pg_xact'))
  })
})
