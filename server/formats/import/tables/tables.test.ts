import path from 'node:path'
import { stringify } from 'csv-stringify/sync'
import fc from 'fast-check'
import { parquetWriteBuffer } from 'hyparquet-writer'
import { describe, expect, it } from 'vitest'
import { readSource } from '@/test/read-source'
import { greyPng, scratchFolders } from '@/test/source-files'
import { pythonList } from '../python-list'
import { openTable } from './open-table'

const folderWith = scratchFolders()
const picture = await greyPng(10, 40)
const fileOf = (name, content) => path.join(folderWith({ [name]: content, 'a.png': picture }), name)
const read = (name, content, options?) => readSource(fileOf(name, content), options)

async function rowsOf(name, content) {
  const rows = []
  for await (const { row, parse } of (await openTable(fileOf(name, content), {})).rows())
    rows.push([row, parse()])
  return rows
}

const clean = [
  { sourceId: '1', question: 'Red, or café?', answer: '47.6', images: [40] },
  { sourceId: '2', question: 'How many?', answer: '3', images: [40] },
]

describe('a table', () => {
  const csv = 'id,question,answer,image\n1,"Red, or café?",47.6,a.png\n2,How many?,3,a.png\n'
  const semicolons = 'id;question;answer;image\n1;Red, or café?;47,6;a.png\n2;How many?;3;a.png\n'

  it.each([
    ['a mark and CRLF', `\uFEFF${csv.replaceAll('\n', '\r\n')}`],
    ['a title and blank rows', `Our seeds, draft 2\n\n${csv.replace('\n2', '\n,,,\n \n2')}`],
    [
      'other case, and ids with a point',
      csv.replace('id,question', 'ID , Question').replace('\n2', '\n2.0'),
    ],
    ['decomposed accents', csv.normalize('NFD')],
    ['a code fence', `\`\`\`csv\n${csv}\`\`\`\n`],
    ['semicolons and decimal commas', `sep=;\n${semicolons}`],
    ['tabs', semicolons.replaceAll(';', '\t').replace('47,6', '47.6')],
  ])('reads the same with %s', async (_, content) =>
    expect(await read('s.csv', content)).toMatchObject(clean),
  )

  it('asks for the encoding of text that is not UTF-8', async () => {
    const content = Buffer.from(csv, 'latin1')
    await expect(read('s.csv', content)).rejects.toThrow('--encoding')
    expect(await read('s.csv', content, { encoding: 'windows-1252' })).toMatchObject(clean)
    const marks = Buffer.from('question\n\x93\x805\x94', 'latin1')
    expect(await read('s.csv', marks, { encoding: 'windows-1252' })).toMatchObject([
      { question: '“€5”' },
    ])
  })

  it('guesses no decimal mark, and no column of two with one name', async () => {
    const content = 'question;answer\nHow many?;1.200\n'
    expect(await read('s.csv', content)).toEqual([expect.stringContaining('--decimal')])
    expect(await read('s.csv', content, { decimal: 'comma' })).toMatchObject([{ answer: '1200' }])
    const twice = 'question,answer,Answer\nWhy?,1,2\n'
    await expect(read('s.csv', twice)).rejects.toThrow('Several columns')
    expect(await read('s.csv', twice, { map: { answer: 'Answer 3' } })).toMatchObject([
      { answer: '2' },
    ])
  })

  it("reads a spreadsheet's number forms, and leaves lists and points alone", async () => {
    const answers = ['1 247,6', '3,25-', '(1, 2)', '1, 2', '(12)']
    const content = ['question;answer', ...answers.map((answer) => `Q?;${answer}`)].join('\n')
    expect(await read('s.csv', content)).toMatchObject([
      ...['1247.6', '-3.25', '(1, 2)', '1, 2'].map((answer) => ({ answer })),
      expect.stringContaining('may be a negative number'),
    ])
  })

  it('reports bad rows by line, and reads the rest', async () => {
    const rows = [
      '"Two\r\nlines?",1',
      'One, two?,2',
      'Sum?,#DIV/0!',
      'Total,6',
      '5" wide?,4',
      '"Open,5',
    ]
    expect(await read('s.csv', ['question,answer', ...rows].join('\r\n'))).toMatchObject([
      { question: 'Two\nlines?' },
      expect.stringMatching(/^line 4: This row has 3 cells/),
      expect.stringMatching(/^line 5: .*#DIV/),
      expect.stringMatching(/^line 6: .*totals/),
      { question: '5" wide?', answer: '4' },
      expect.stringMatching(/^line 8: A quotation mark/),
    ])
  })

  it('gives back any text under any separator', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.string({ unit: fc.constantFrom(...'a∠,;|\t\n" ') }), { minLength: 1 }),
        fc.constantFrom(',', ';', '\t'),
        async (texts, delimiter) => {
          const rows = texts.map((text, id) => ({ id: `${id}`, question: text.trim() || null }))
          const content = stringify(rows, { header: true, delimiter })
          expect((await rowsOf('s.csv', content)).map(([, row]) => row)).toEqual(rows)
        },
      ),
      { seed: 1, numRuns: 40 },
    ))
})

describe('a JSON document', () => {
  const rows = [
    { question: 'Red, or café?', answer: 47.6, image: 'a.png' },
    { question: 'How many?', answer: 3, image: 'a.png' },
  ]
  const withIds = rows.map((row, index) => ({ id: index + 1, ...row }))
  const pretty = (value) => JSON.stringify(value, null, 1)

  it.each([
    ['an array', JSON.stringify(withIds)],
    ['an object keyed by id', pretty({ 1: rows[0], 2: rows[1] })],
    ['a wrapper', pretty({ info: { year: 1 }, licenses: [{ id: 1 }], data: withIds })],
    ['objects one after another', withIds.map(pretty).join('\n')],
    ['JSON Lines', withIds.map((row) => JSON.stringify(row)).join(',\n')],
    ['a comment and a last comma', `// "ours\n${pretty(withIds).replace(/\n]$/, ',]')}`],
  ])('is read as %s', async (_, content) =>
    expect(await read('s.json', content)).toMatchObject(clean),
  )

  it('keeps both rows of a repeated key, and the rows before a cut', async () => {
    expect(
      await read(
        's.json',
        '{\n"7": {"question": "A?"},\n"7": {"question": "B?"},\n"8": 5,\n"9": {"quest',
      ),
    ).toMatchObject([
      { sourceId: '7', question: 'A?' },
      { sourceId: '7', question: 'B?' },
      'line 4: This is not a JSON object.',
      expect.stringMatching(/^line 5: The JSON is not valid/),
    ])
  })

  it("reads Python's NaN and long integers wherever two reads meet", async () => {
    const end = '\\\\ \\" NaN // 1","n":NaN,"id":12345678901234567890}]'
    for (let inFirst = 0; inFirst < end.length; inFirst++) {
      const filler = 'x'.repeat(2 ** 18 - 7 - inFirst)
      expect(await rowsOf('s.json', `[{"t":"${filler}${end}`)).toEqual([
        ['item 1', { t: `${filler}\\ " NaN // 1`, n: null, id: '12345678901234567890' }],
      ])
    }
  })
})

it('reads Parquet by row group, with its embedded images and exact numbers', async () => {
  const file = parquetWriteBuffer({
    rowGroupSize: 1,
    columnData: [
      { name: 'id', type: 'INT64', data: [1n, 2n] },
      { name: 'question', type: 'STRING', data: ['Red, or café?', 'How many?'] },
      { name: 'answer', type: 'FLOAT', data: [47.6, 3] },
      { name: 'image', type: 'BYTE_ARRAY', data: [picture, picture] },
    ],
  })
  expect(await read('s.parquet', Buffer.from(file))).toMatchObject(clean)
  await expect(read('s.parquet', Buffer.from(file, 0, 99))).rejects.toThrow('not a whole Parquet')
})

it.each([
  [`['a, b', "it's", None, 2]`, ['a, b', "it's", null, '2']],
  [`['a' 'b']`, ['a', 'b']],
  [String.raw`['\\frac{1}{2}', 'a\nb']`, [String.raw`\frac{1}{2}`, 'a\nb']],
  [String.raw`['2\times 3']`, [String.raw`2\times 3`]],
  ['[Slovenia, Turkey]', null],
])('reads %s as Python would', (text, items) => expect(pythonList(text)).toEqual(items))
