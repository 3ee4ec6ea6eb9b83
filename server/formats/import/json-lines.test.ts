import path from 'node:path'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { scratchFolders } from '@/test/source-files'
import { readJsonLines } from './json-lines'
import { MAX_ROW_BYTES } from './limits'

const folderWith = scratchFolders()

async function read(content: string | Uint8Array) {
  const rows = []
  for await (const { line, parse } of readJsonLines(path.join(folderWith({ f: content }), 'f'))) {
    try {
      rows.push([line, parse()])
    } catch (error) {
      rows.push([line, `${error.name}: ${error.message}`])
    }
  }
  return rows
}

it('gives each row its line, whatever the line ends, byte order mark and blank lines', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.option(fc.string({ unit: 'binary' }))),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.constantFrom('', '\uFEFF'),
      async (texts, end, mark) => {
        const lines = texts.map((text) => (text === null ? ' ' : JSON.stringify({ text })))
        expect(await read(mark + lines.join(end))).toEqual(
          texts.flatMap((text, index) => (text === null ? [] : [[index + 1, { text }]])),
        )
      },
    ),
    { seed: 1, numRuns: 60 },
  ))

it('joins a line, a character and a CRLF that fall across two reads', async () => {
  for (const spare of [8, 9, 10, 11, 12]) {
    const t = `${'x'.repeat(2 ** 18 - spare)}∠`
    expect(await read(`{"t":"${t}"}\r\n{}\r\n`)).toEqual([
      [1, { t }],
      [2, {}],
    ])
  }
  const t = 'x'.repeat(2 ** 18 - 9)
  expect(await read(`{"t":"${t}"}\r\n{}`)).toEqual([
    [1, { t }],
    [2, {}],
  ])
})

it("reads Python's NaN and long integers, and leaves the same words in text alone", async () => {
  expect(
    await read(
      '{"a": NaN, "t": "x: NaN \\" 12345678901234567890"}\n{"id": 12345678901234567890, "n": 1e30}',
    ),
  ).toEqual([
    [1, { a: null, t: 'x: NaN " 12345678901234567890' }],
    [2, { id: '12345678901234567890', n: 1e30 }],
  ])
})

it('names the cause of each bad line, and goes on', async () => {
  const rows = await read(
    Buffer.concat([
      Buffer.from('{"a": "caf\xe9"}\n{"a":\n[1]\n', 'latin1'),
      Buffer.from(`{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}\n`),
      Buffer.alloc(MAX_ROW_BYTES + 1, 'x'),
      Buffer.from('\n{"a":1}'),
    ]),
  )
  const causes = ['not UTF-8', 'not valid JSON', 'not a JSON object', '64 levels', '64 MB']
  expect(rows).toEqual([
    ...causes.map((cause, index) => [index + 1, expect.stringMatching(`^InputError: .*${cause}`)]),
    [6, { a: 1 }],
  ])
})
