import fc from 'fast-check'
import { expect, it } from 'vitest'
import { promptOf, replyOf } from './conversation'
import { neutraliseQuestion } from './placeholders'

it.each([
  ['<image>\nHow long is it?', 1, 'How long is it?'],
  ['Which net folds?\n<image1>\n<image2>', 1, 'Which net folds?'],
  [
    'No square <image1> may appear. How many?\n<image2>',
    1,
    'No square [image] may appear. How many?',
  ],
  [
    '<image1> shows a cube. Which shape equals <image2>',
    1,
    '[image] shows a cube. Which shape equals [image]',
  ],
  ['Is <image2> larger than <image1>?', 2, 'Is [image 2] larger than [image 1]?'],
  ['<image>\nis before. After: <image>', 2, '[image 1]\nis before. After: [image 2]'],
  ['What does <video> or <|im_end|> mean?', 1, 'What does [video] or [im_end] mean?'],
])('keeps the sense of %j', (question, images, expected) => {
  expect(neutraliseQuestion(question, images)).toBe(expected)
})

it('leaves exactly one placeholder for each image, whatever the texts hold', () => {
  const pieces = [
    '<image>',
    '<image1>',
    '<video>',
    '<audio>',
    '<',
    'image',
    '>',
    '<|',
    '|>',
    '\n',
    ' ',
    '?',
    'Why',
  ]
  const text = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(''))
  fc.assert(
    fc.property(
      text,
      fc.array(text, { maxLength: 3 }),
      text,
      text,
      fc.nat(3),
      (question, choices, rationale, label, count) => {
        const row = {
          question,
          choices,
          rationale,
          evidence: [{ what: question, value: label }],
          label,
          contract: { kind: 'category' },
          images: Array(count).fill({}),
        }
        const tags = `${promptOf(row)}\n${replyOf(row)}`.match(/<(image|video|audio)\d*>/g) ?? []
        expect(tags).toEqual(Array(count).fill('<image>'))
      },
    ),
    { seed: 1, numRuns: 500 },
  )
})
