import { expect, test } from 'vitest'
import { compareAnswers } from '@/core/answers'
import { draftSchema } from './draft'
import { allOperators } from './operators'

const parse = (id, fields) =>
  draftSchema(allOperators().find((operator) => operator.id === id)).safeParse({
    plan: '',
    ...fields,
  })

const NUMBER = 'geometry/multi-hop/number'
const ESTIMATE = 'chart/interpolation/number'
const LIST = 'table/comparison/list'
const CHOICE = 'chart/comparison/choice'
const question = 'What is the gap between the two longest bars?'
const ranking = 'Rank the shops by profit, from highest to lowest.'

test.each([
  [
    NUMBER,
    { question: 'Find the shaded area. Round to two decimal places.', answer: '3.14' },
    '3.1416',
    '3.15',
  ],
  [
    NUMBER,
    { question: 'How long is AD, in metres?', answer: '1.5', unit: 'm' },
    '150 cm',
    '1.5 cm',
  ],
  [
    NUMBER,
    { question: 'Berechne AD auf eine Nachkommastelle.', answer: '1.4', decimals: 1 },
    '1.41',
    '1.5',
  ],
  [
    ESTIMATE,
    { question: 'Estimate the level at noon, to within 2.', answer: '40', tolerance: 2 },
    '41.5',
    '43',
  ],
  [
    ESTIMATE,
    {
      question: 'By how many percentage points must it rise, to within 4?',
      answer: '23.5',
      unit: 'percentage points',
      tolerance: 4,
    },
    '22%',
    '30%',
  ],
  [
    LIST,
    { question: ranking, answer: 'North, East, West', ordered: true },
    'north, east, west',
    'East, North, West',
  ],
  [
    LIST,
    { question: 'Which shops beat the mean?', answer: 'North, East', ordered: false },
    'East, North',
    'North',
  ],
  [
    'geometry/inverse/assertion',
    { question: 'Give a = …, b = … for the sides.', answer: 'a = 3, b = 4' },
    'b = 4, a = 3',
    'a = 4, b = 3',
  ],
])('the checker of %s follows its question: %j', (id, fields, right, wrong) => {
  const { contract, answer } = parse(id, fields).data.draft
  expect(compareAnswers(right, answer, contract).outcome).toBe('equal')
  expect(compareAnswers(wrong, answer, contract).outcome).not.toBe('equal')
})

test.each([
  ['decimals', NUMBER, { question: `${question} Round to one decimal place.`, decimals: 2 }],
  ['unit', NUMBER, { question: 'How many minutes does it take?', unit: 'hours' }],
  ['tolerance', NUMBER, { question, tolerance: 1 }],
  ['question', NUMBER, { question: `${question} Answer to within 2.` }],
  ['tolerance', ESTIMATE, { question }],
  ['tolerance', ESTIMATE, { question, tolerance: 2 }],
  ['tolerance', ESTIMATE, { question: `${question} Answer to within 30.`, tolerance: 30 }],
  ['tolerance', 'chart/aggregation/number', { question: `${question} Answer to within 2.` }],
  ['ordered', LIST, { question: ranking, ordered: false }],
  ['ordered', LIST, { question: ranking }],
  [
    'question',
    'geometry/symbolic/expression',
    { question: `${question} Round to 2 decimal places.` },
  ],
  ['question', NUMBER, { question: `${question} Answer: 40` }],
  ['question', NUMBER, { question: `${question} <image1>` }],
  ['answer', NUMBER, { question, answer: 'the left one' }],
  ['choices', NUMBER, { question, choices: ['1', '40'] }],
  ['choices', CHOICE, { question, choices: ['0.5', '1/2', '2', '40'] }],
  ['choices', CHOICE, { question, choices: ['1', '2', '40', 'None of the above'] }],
  ['choices', CHOICE, { question, choices: ['D', 'A', 'C', 'B'], answer: 'B' }],
])('a reply is sent back for its %s: %s %j', (field, id, fields) => {
  expect(parse(id, { answer: '40', ...fields }).error?.issues).toMatchObject([{ path: [field] }])
})

test('options lose their letters and are shuffled, and the answer follows its option', () => {
  const letters = Array.from({ length: 40 }, (_, index) => {
    const choices = ['A. 7', 'B. 12', 'C. 15', 'D. 20']
    const { draft } = parse(CHOICE, {
      question: `${question} (${index})`,
      choices,
      answer: 'B',
    }).data
    expect(draft.choices['ABCD'.indexOf(draft.answer)]).toBe('12')
    expect(draft.contract.choices).toEqual(draft.choices)
    return draft.answer
  })
  expect(new Set(letters).size).toBe(4)
})
