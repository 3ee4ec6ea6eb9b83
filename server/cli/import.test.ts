import { rm } from 'node:fs/promises'
import { expect, it, onTestFinished } from 'vitest'
import { runCli } from '@/test/cli'
import { temporaryHome } from '@/test/database'
import { greyPng, jsonLines, readLines, scratchFolders } from '@/test/source-files'

const folderWith = scratchFolders()

it('imports and exports, with 1 for skipped rows and 2 for unreadable input', async () => {
  const env = { VERIEVOL_HOME: await temporaryHome() }
  onTestFinished(() => rm(env.VERIEVOL_HOME, { recursive: true, force: true }))
  const rows = jsonLines({ id: 1, ask: 'How many?', answer: 3, image: 'a.png' }, { id: 2 })
  const folder = folderWith({ 's.jsonl': rows, 'a.png': await greyPng(10) })
  const verievol = (...args: string[]) => runCli(env, ...args, '--dataset', 'd', '--json')

  const absent = await verievol('import', folder, `${folder}/absent`)
  expect([absent.code, absent.stderr]).toEqual([2, expect.stringContaining('does not exist')])

  const imported = await verievol('import', folder, '--map', 'question=ask')
  expect([imported.code, imported.json]).toMatchObject([
    1,
    { imported: 1, unchanged: 0, skipped: [{ row: 2, reason: 'The question is missing.' }] },
  ])

  const out = folderWith()
  const exported = await verievol('export', '--format', 'seeds', '--out', out)
  expect([exported.code, exported.json.rows]).toEqual([0, 1])
  expect(readLines(out, 'seeds.jsonl')).toMatchObject([
    { sourceId: '1', question: 'How many?', answer: '3' },
  ])
})
