import { expect, test } from 'vitest'
import { thresholdsSchema } from '@/core/run-settings'
import { shinglesOf, similarity } from './similarity'

const { duplicateSimilarity } = thresholdsSchema.parse({})
const STORY =
  'A shop keeps a monthly record of the bicycles that it sells, repairs and rents to visitors, and plans its stock from it.'

test.each([
  ['What is x?', 'WHAT IS  X'],
  ['What is the area of the rectangle?', "Find the rectangle's area."],
  [
    'What is the total of the sales in March and April?',
    'Calculate the combined sales for Apr and Mar.',
  ],
  [
    'Which month has the highest rainfall?',
    'According to the chart, in which month was rainfall the greatest?',
  ],
  [
    'What is the mean of the three longest bars?',
    'Compute the average of the 3 tallest bars. Round to one decimal place.',
  ],
  ['Find $\\angle ABC$.', 'In the figure, what is the measure of ∠ABC?'],
  ['How many bars are above 1,200?', 'How many of the bars exceed 1200?'],
  ['如图，求三角形ABC的面积。', '三角形ABC的面积是多少？'],
])('a rewording is a duplicate: %s', (a, b) => {
  expect(similarity(a, b)).toBeGreaterThanOrEqual(duplicateSimilarity)
  expect(similarity(b, a)).toBe(similarity(a, b))
})

test.each([
  ['How many were sold in March?', 'How many were sold in April?'],
  ['Which is the largest?', 'Which is the smallest?'],
  ['How many bars are above 40?', 'How many bars are above 45?'],
  ['How many are at least 40?', 'How many are at most 40?'],
  ['How many are above 4?', 'How many are above -4?'],
  ['How many are red?', 'How many are not red?'],
  ['What is the ratio of Oslo to Lima?', 'What is the ratio of Lima to Oslo?'],
  ['Find the cheapest way from A to F through C.', 'Find the cheapest way from A to C through F.'],
  ['Find angle ABC.', 'Find angle ACB.'],
  ['Find $x+y$.', 'Find $x-y$.'],
  ['Find the area.', 'Find the perimeter.'],
  ['What is in row 2, column 3?', 'What is in row 3, column 2?'],
  ['How many are in exactly one set?', 'How many are in exactly two sets?'],
  ['求最大的角。', '求最小的角。'],
])('asking about something else is not, even after a long lead-in: %s', (a, b) => {
  expect(similarity(a, b)).toBeLessThan(duplicateSimilarity)
  expect(similarity(`${STORY} ${a}`, `${STORY} ${b}`)).toBeLessThan(duplicateSimilarity)
})

test('another plain noun tells short questions apart', () => {
  expect(similarity('How many apples were sold?', 'How many pears were sold?')).toBeLessThan(
    duplicateSimilarity,
  )
})

test('every text has a shingle, and is its own duplicate', () => {
  for (const text of ['', '?', 'What is it?', '🙂']) {
    expect(shinglesOf(text).size).toBeGreaterThan(0)
    expect(similarity(text, text)).toBe(1)
  }
})
