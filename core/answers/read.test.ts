import { describe, expect, test } from 'vitest'
import { answerFormat, contractKinds, contractSchema, evaluate, hasChecker } from '.'
import { inferContract, readAnswer } from '.'
import { Grammar } from './maths/grammar'

const any = { kind: 'expression' }

test('the grammar passes its library’s checks for ambiguity', () => {
  expect(() => new Grammar()).not.toThrow()
})

describe('readAnswer', () => {
  test.each([
    ['$1,250.50$', '1250.50', 1250.5],
    ['\\dfrac{6}{8}', '3/4', 0.75],
    ['45^{\\circ}', '45°', 45],
    ['25\\%', '25%', 25],
    ['3 \\mathrm{~cm}^{2}', '3 cm²', 3],
    ['\\$4.20', '4.20 dollars', 4.2],
    ['2√3 cm', '2\\sqrt{3}\\,\\text{cm}', 2 * Math.sqrt(3)],
    ['x=-4', 'x = -4', -4],
    ['The answer is \\boxed{9}.', '9', 9],
    ['\\text{New Zealand}.', 'New Zealand', undefined],
    ['P and Q are equal, but R is not', 'P and Q are equal, but R is not', undefined],
    ['x>=2', 'x \\ge 2', undefined],
    ['( 1 ,2 )', '(1, 2)', undefined],
    ['7:05 PM', '7:05 pm', undefined],
  ])('%s is shown as %s', (text, canonical, number) => {
    const expected = number === undefined ? {} : { number: expect.closeTo(number, 12) }
    expect(readAnswer(text, any)).toEqual({ ok: true, canonical, ...expected })
  })

  test('an option is its letter, with the number that it stands for', () => {
    const contract = { kind: 'choice', choices: ['$30^\\circ$', '$45^\\circ$'] }
    expect(readAnswer('45°', contract)).toEqual({ ok: true, canonical: 'B', number: 45 })
  })

  test.each([
    [' ', any, /empty/],
    [':', any, /empty/],
    ['Sorry, I cannot help with that.', any, /declines/],
    ['I can’t determine this.', { kind: 'rationale' }, /declines/],
    ['blue', { kind: 'number' }, /not a number/],
    ['1/0', { kind: 'number' }, /not a number/],
    ['maybe', { kind: 'boolean' }, /neither yes nor no/],
    ['[5, 5, 5, 9]', { kind: 'region' }, /no area/],
    ['('.repeat(500) + '1' + ')'.repeat(500), any, /nests/],
    ['1+'.repeat(500_000), any, /longer than/],
  ])('refuses case %#', (text, contract, reason) => {
    expect(readAnswer(text, contract)).toEqual({ ok: false, reason: expect.stringMatching(reason) })
  })
})

describe('contracts', () => {
  const plain = contractKinds.map((kind) => contractSchema.parse({ kind, choices: ['1', '2'] }))

  test('of the twelve, only a rationale has no checker', () => {
    expect(plain).toHaveLength(12)
    expect(plain.filter((contract) => !hasChecker(contract))).toEqual([{ kind: 'rationale' }])
  })

  test('each asks for its own form', () => {
    expect(new Set(plain.map(answerFormat)).size).toBe(12)
    expect(answerFormat({ kind: 'number', unit: 'cm', decimals: 1 })).toBe(
      'Answer with one number, in cm, rounded to 1 decimal place.',
    )
  })

  test.each([
    ['What is shown?', null, { kind: 'expression' }],
    ['What is x?', '8\\pi', { kind: 'number' }],
    ['What share is red?', '25%', { kind: 'fraction' }],
    ['Find the line.', '2x + y = 1', { kind: 'equation' }],
    ['Where do they meet?', '(1, 2)', { kind: 'coordinate' }],
    ['Which colour is tallest?', 'red', { kind: 'category' }],
    ['Is the function even?', null, { kind: 'boolean' }],
    ['Is the function even or odd?', null, { kind: 'expression' }],
    ['Does it fit? If so, give its width.', null, { kind: 'expression' }],
    ['Rank the towns by size.', 'Ely, Rye', { kind: 'list', ordered: true }],
    ['Sort the values.', null, { kind: 'expression', ordered: true }],
    ['Which must go in order to balance it?', '2, 5', { kind: 'list' }],
    ['Find x. Round to the nearest tenth.', '4.4', { kind: 'number', decimals: 1 }],
    ['Find x to two decimal places.', null, { kind: 'expression', decimals: 2 }],
    ['How many minutes does it take?', '90', { kind: 'number', unit: 'minutes' }],
    ['How many miles per hour is that?', '30', { kind: 'number' }],
    ['How many cubes are there?', null, { kind: 'expression' }],
    ['What is the area, in square metres?', null, { kind: 'expression', unit: 'square metres' }],
  ])('%s with answer %j', (question, answer, contract) => {
    expect(inferContract({ question, choices: [], answer })).toEqual(contract)
  })
})

describe('evaluate', () => {
  test.each([
    ['0.1 + 0.2', 0.3, '3/10'],
    ['2**64', 2 ** 64, '18446744073709551616'],
    ['2020-2019', 1, '1'],
    ['(3 + 4) * -2 / 6', -7 / 3, '-7/3'],
    ['sin(pi/6)', 0.5, '1/2'],
    ['math.sqrt(2)', Math.SQRT2, '\\sqrt{2}'],
    ['degrees(atan(1))', 45, '45'],
    ['max(2, 7, 3) + log(8, 2) + log10(100)', 12, '12'],
    ['round(2/3, 2)', 0.67, '67/100'],
    ['15% * 80', 12, '12'],
  ])('%s', (text, value, exact) => expect(evaluate(text)).toEqual({ ok: true, value, exact }))

  test.each([
    ['1/0', /divides by zero/],
    ['tan(pi/2)', /divides by zero/],
    ['9^9^9^9', /too large/],
    ['sqrt(-1)', /not a real/],
    ['2x', /unknown, x/],
    ['log(100)', /base/],
    ['7 % 3', /not one arithmetic/],
    ['process.exit()', /not one arithmetic/],
  ])('%s is refused', (text, reason) => expect(evaluate(text).reason).toMatch(reason))
})
