import path from 'node:path'
import { parquetWriteBuffer } from 'hyparquet-writer'
import { expect, it } from 'vitest'
import { jsonLines, scratchFolders } from '@/test/source-files'
import { readRollouts } from './rollouts'

const folderWith = scratchFolders()
const rows = [
  { sample_id: 12, response: 'So \\boxed{4}' },
  { sample_id: 13, response: '答案是 5' },
]
const columnData = Object.keys(rows[0]).map((name) => ({
  name,
  data: rows.map((row) => row[name]),
}))

async function read(name: string, content: string | Uint8Array) {
  const found = []
  for await (const { row, ...rest } of readRollouts(
    path.join(folderWith({ [name]: content }), name),
  ))
    found.push(rest)
  return found
}

it.each([
  ['lines.jsonl', jsonLines(...rows)],
  ['array.jsonl', JSON.stringify(rows, null, 2)],
  ['table.parquet', new Uint8Array(parquetWriteBuffer({ columnData }))],
])('reads %s', async (name, content) => {
  expect(await read(name, content)).toEqual([
    { sampleId: 12, replies: ['So \\boxed{4}'] },
    { sampleId: 13, replies: ['答案是 5'] },
  ])
})

it('refuses a spreadsheet, whose cell could be one reply or several', async () => {
  await expect(read('table.csv', "sample_id,response\n12,\"['4', '5']\"\n")).rejects.toThrow(
    'JSON Lines, JSON or Parquet',
  )
})
