import fc from 'fast-check'
import { expect, test } from 'vitest'
import { splitAnswer, splitMath } from './split-math'

const formulas = (pieces) => pieces.filter(({ kind }) => kind === 'math').map(({ body }) => body)

test.each([
  '$5 and $10',
  'between $5-$10 a day',
  'It costs 5$ or 6$.',
  'Price ($) and cost ($)',
  'He pays $5 (in $)',
  'Tea $2.50\nMilk 3$',
  '苹果$5，梨3$',
  'an unclosed $x',
])('%j stays text', (text) => {
  expect(splitMath(text)).toEqual([{ kind: 'text', source: text, body: text }])
})

test.each([
  ['Find $x$ if $2x = 6$.', ['x', '2x = 6']],
  ['Find $ \\angle A $ and $ y $', [' \\angle A ', ' y ']],
  ['\\(a\\), \\[b\\] and $$c$$', ['a', 'b', 'c']],
  ['It costs $5, so find $x^2$.', ['x^2']],
  ['Pay $\\$5$ now', ['\\$5']],
])('finds the formulas in %j', (text, expected) => {
  expect(formulas(splitMath(text))).toEqual(expected)
})

test('an escaped dollar is a dollar', () => {
  expect(splitMath('\\$5 or \\$x\\$').map(({ body }) => body)).toEqual(['$5 or $x$'])
})

test('an answer is LaTeX without delimiters only when it can be nothing else', () => {
  expect(formulas(splitAnswer('\\frac{1}{2}'))).toEqual(['\\frac{1}{2}'])
  expect(formulas(splitAnswer('x^10'))).toEqual([])
  expect(formulas(splitAnswer('about half of \\pi'))).toEqual([])
})

test('no character is lost or repeated', () => {
  const unit = fc.constantFrom('$', '$$', '\\', '(', ')', '[', ']', ' ', '5', 'x', 'and', '\n')
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
      const sources = splitMath(text).map(({ source }) => source)
      expect(sources.join('')).toBe(text)
    }),
    { seed: 1, numRuns: 2000 },
  )
})
