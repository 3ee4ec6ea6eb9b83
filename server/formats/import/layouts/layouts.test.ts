import { describe, expect, it } from 'vitest'
import { readSource } from '@/test/read-source'
import { greyPng, htvTrace, jsonLines, scratchFolders } from '@/test/source-files'

const folderWith = scratchFolders()
const [narrow, wide] = await Promise.all([greyPng(10, 40), greyPng(10, 80)])
const struct = { bytes: narrow.toString('base64'), path: 'gone.png' }
const images = { 'a.png': narrow, 'b.png': wide }
const read = (...rows) => readSource(folderWith({ 's.jsonl': jsonLines(...rows), ...images }))
const turns = (...values) => values.map((value, at) => ({ from: at % 2 ? 'gpt' : 'human', value }))

it.each([
  [
    'MathVista',
    {
      pid: 4,
      question: 'Q?',
      query: 'Hint: Q?',
      image: 'x.png',
      decoded_image: struct,
      choices: ['3', '1'],
      answer: '1',
    },
    { sourceId: '4', choices: ['3', '1'], answer: 'B' },
  ],
  ['geometry3k', { problem: '<image>Q?', answer: '48', images: [struct] }, { answer: '48' }],
  ['ChartQA', { query: 'Q?', label: ['Yes'], image: struct }, { answer: 'Yes' }],
  [
    'LLaVA',
    { image: 'a.png', conversations: turns('<image>\nQ?', 'March', 'Why?', 'So.') },
    { answer: 'March' },
  ],
  [
    'a worked reply',
    {
      images: [struct],
      conversations: turns('Q?\n<image>', '<think>\\boxed{3}? No.</think>\nSo \\boxed{4}.'),
    },
    { answer: '4' },
  ],
  [
    'a reply that declares nothing',
    { images: [struct], conversations: turns('Q?', 'There are 3 bars.\nThe tallest is 9.') },
    { answer: null },
  ],
  [
    'images of later turns',
    { images: ['a.png', 'b.png'], conversations: turns('<image>Q?', '1', '<image>And?', '2') },
    { answer: '1' },
  ],
  [
    'verl',
    {
      prompt: [
        { role: 'system', content: 'Think.' },
        { role: 'user', content: '<image>Q?' },
      ],
      images: [struct],
      reward_model: { ground_truth: '5' },
      extra_info: { index: 9 },
    },
    { sourceId: '9', answer: '5' },
  ],
  [
    'content in parts',
    {
      messages: [
        {
          role: 'user',
          content: [
            { type: 'image_url', image_url: { url: 'a.png' } },
            { type: 'text', text: 'Q?' },
          ],
        },
      ],
      solution: '6',
    },
    { answer: '6' },
  ],
  [
    'numbered columns',
    { question: 'Q?', image_1: struct, image_2: null, option_a: 'x', option_b: 'y', answer: 'y' },
    { choices: ['x', 'y'], answer: 'B' },
  ],
  [
    'quantities named a and b',
    { question: 'Q?', a: 3, b: 4, answer: 4, image: 'a.png' },
    { choices: [], answer: '4' },
  ],
])('reads %s without a mapping', async (_, row, expected) =>
  expect(await read(row)).toMatchObject([{ question: 'Q?', images: [40], ...expected }]),
)

it('makes a seed of each question on a shared image', async () => {
  const texts = [
    { user: 'Which?\nChoices:\nA. red\nB. blue\nAnswer with the letter.', assistant: 'Answer: B' },
    { user: 'How many?', assistant: '3' },
  ]
  expect(await read({ id: 5, images: [struct], texts })).toMatchObject([
    { sourceId: '5#1', choices: ['red', 'blue'], answer: 'B', images: [40] },
    { sourceId: '5#2', question: 'How many?', answer: '3', images: [40] },
  ])
})

it("follows VLMEvalKit's references to other rows, in both directions", async () => {
  const [a, b] = [narrow, wide].map((bytes) => bytes.toString('base64'))
  const rows = [
    'index|image|question|hint|A|B|C|answer',
    '1|2|Q?||x|y||B',
    `2|['${a}', '${b}']|Q?|Look.|x|y|z|C`,
    `3|${b}|Q?||||| `,
    '4|3|Q?|||||7',
    '5|9|Q?|||||7',
  ]
  const folder = folderWith({ 's.tsv': rows.join('\n').replaceAll('|', '\t') })
  expect(await readSource(folder)).toMatchObject([
    { images: [40, 80], choices: ['x', 'y'], answer: 'B' },
    { images: [40, 80], question: 'Q?\n\nLook.', answer: 'C' },
    { images: [80], answer: null },
    { images: [80], answer: '7' },
    { images: [], missingImages: ['9'] },
  ])
})

it('finds an image by the id of its row, or in the folder of its problem', async () => {
  const problem = { question: 'Q?' }
  const keyed = { 'p.json': JSON.stringify({ 7: problem, 8: problem }), 'tables/7.png': wide }
  expect(await readSource(folderWith(keyed))).toMatchObject([{ images: [80] }, { images: [] }])
  const data = JSON.stringify(problem)
  const folders = {
    '10/data.json': data,
    '10/d.png': wide,
    '10/d_points.png': narrow,
    '9/data.json': data,
    '9/d.png': narrow,
  }
  expect(await readSource(folderWith(folders))).toMatchObject([
    { sourceId: '9', images: [40] },
    { sourceId: '10', images: [80] },
  ])
})

it("takes a column's trace as the attempt, unless it is of another question", async () => {
  const trace = JSON.stringify(htvTrace({ sample_id: 'x' }, { accepted: false }))
  const row = { question: 'How many bars?', image: struct, trace }
  expect(await read(row, { ...row, question: 'Other?' })).toMatchObject([
    { verdict: 'rejected', answer: '7', images: [40] },
    { verdict: null, answer: null },
  ])
})

describe('the evolution scripts', () => {
  const image = { patch: '/gone/pack.bin', start_num: narrow.length, size: wide.length }
  const seed = { id: 1, image, conversations: turns('<image>\nEasy?', '1'), answer: '1' }
  const evolved = { ...seed, evol_question: 'Hard?\nA. 15\nB. 30' }
  const files = {
    'pack.bin': Buffer.concat([narrow, wide]),
    'a.jsonl': jsonLines(seed, { ...seed, image: { ...image, start_num: 1e6 } }),
    'b.jsonl': jsonLines(evolved),
    'c.jsonl': jsonLines({ ...evolved, content: 'The answer is 30.' }),
  }

  it('give seeds with their part of a packed file', async () =>
    expect(await readSource(folderWith(files), { source: 'a.jsonl' })).toMatchObject([
      { question: 'Easy?', answer: '1', images: [80] },
      expect.stringContaining('past the end'),
    ]))

  it("never give an evolved question its seed's answer", async () =>
    expect(await readSource(folderWith(files), { source: 'b.jsonl' })).toMatchObject([
      { answer: null, verdict: 'pending' },
    ]))

  it('give the furthest stage of a folder, as pending', async () =>
    expect(await readSource(folderWith(files))).toMatchObject([
      { question: 'Hard?', choices: ['15', '30'], answer: 'B', verdict: 'pending', images: [80] },
    ]))
})

it('fills a missing answer only from a column that means the same', async () => {
  const answers = async (...cells) =>
    (await read(...cells.map((cell) => ({ question: 'Q?', image: 'a.png', ...cell })))).map(
      ({ answer }) => answer,
    )
  const levels = [{ answer: '12', label: 'easy' }, { answer: '', label: 'hard' }, { label: 'hard' }]
  expect(await answers(...levels)).toEqual(['12', null, null])
  expect(await answers({ answer: '12', gt: null }, { answer: null, gt: '7' })).toEqual(['12', '7'])
})

it('does not read two years as a number with a decimal comma', async () => {
  const table = 'question;image;answer\nQ?;a.png;2,5\nWhen?;a.png;2019,2020\n'
  expect(await readSource(folderWith({ 's.csv': table, ...images }))).toMatchObject([
    { answer: '2.5' },
    expect.stringContaining('two years'),
  ])
})
