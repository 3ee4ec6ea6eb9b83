import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compareAnswers, contractKinds, evaluate, extractAnswer, grade } from '.'
import { inferContract, readAnswer, reward } from '.'

const settings = { seed: 11, numRuns: 400 }
const any = { kind: 'expression' }
const contract = fc
  .constantFrom(...contractKinds)
  .map((kind) => (kind === 'choice' ? { kind, choices: ['1', 'x + 1', 'red', '2 cm'] } : { kind }))

const oneOf = (...parts) => fc.constantFrom(...parts)
const build = (make, ...parts) => fc.tuple(...parts).map((values) => make(...values))

const integer = fc.integer({ min: 1, max: 999 }).map(String)
const number = fc.oneof(
  integer,
  build((a, b) => `${a}.${b}`, integer, integer),
  build((a, b) => `\\frac{${a}}{${b}}`, integer, integer),
  build((a, b) => `${a}\\sqrt{${b}}`, integer, integer),
  build((a) => `${a}π`, integer),
)
const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(number, oneOf('x', 'y', 'f', 'm', 'R', 'a_1', '\\theta', 'AB', 'e')),
    build(
      (a, sign, b) => `(${a})${sign}(${b})`,
      tie('expression'),
      oneOf('+', '-', '*', ''),
      tie('expression'),
    ),
    build((a, b) => `\\frac{${a}}{${b}}`, tie('expression'), number),
    build((a, power) => `(${a})^${power}`, tie('expression'), oneOf('2', '3')),
    build((a) => `abs(-(${a}))`, tie('expression')),
  ),
}))
const answer = fc.oneof(
  expression,
  build(
    (a, unit) => `${a}${unit}`,
    number,
    oneOf(' cm', '°', '%', ' m^2', ' km/h', ' apples', 'm'),
  ),
  build(
    (a, b, form) => form.replace('#', a).replace('@', b),
    number,
    number,
    oneOf(
      '(#, @)',
      '[#, @)',
      '#, @',
      '\\{#, @\\}',
      '#:@',
      '# ± @',
      'x = #, y = @',
      'x < # or x ≥ @',
      '#x + y = @',
      'x ∈ (#, ∞) ∪ \\{-@\\}',
    ),
  ),
  oneOf('yes', 'No', 'dark red', '3:30', '4 pm', 'red and blue', '1999-2004'),
)

/** Fragments of answers, in orders that no one would write. */
const fragment = oneOf(
  ...'( ) [ ] { } \\{ \\} | ^ _ / * + - = < ≥ : , ; . ! % ° $ ± √ ∪ ∈ ² ½ & \\\\ \\ ** 0 1 9 12 0.5 1e9 x e i m A B pi'.split(
    ' ',
  ),
  ...'\\frac \\sqrt \\sin \\log \\binom \\text{ \\boxed{ \\infty \\overline{3} <think> </think> <answer> constructor'.split(
    ' ',
  ),
  ...[
    ' ',
    '\n',
    ' and ',
    ' or ',
    ' cm',
    'The answer is ',
    '\\begin{pmatrix}',
    '\\end{pmatrix}',
    '答案是',
    ' two ',
  ],
)
const noise = fc.oneof(
  { weight: 4, arbitrary: fc.array(fragment, { maxLength: 12 }).map((parts) => parts.join('')) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
)

test('comparison is symmetric', () => {
  const text = fc.oneof(answer, noise)
  const symmetric = (a, b, contract) => {
    expect(compareAnswers(a, b, contract).outcome).toBe(compareAnswers(b, a, contract).outcome)
  }
  fc.assert(fc.property(text, text, fc.oneof(fc.constant(any), contract), symmetric), settings)
})

test('a canonical form equals its source, and survives a box', () => {
  const roundTrips = (text) => {
    const { canonical } = readAnswer(text, any)
    expect(compareAnswers(text, canonical, any).outcome, canonical).toBe('equal')
    expect(reward({ gold: canonical, prediction: `So \\boxed{${canonical}}.` }).reward).toBe(1)
  }
  fc.assert(fc.property(answer, roundTrips), settings)
})

test('whatever can be read equals itself', () => {
  const reflexive = (text, contract) => {
    if (readAnswer(text, contract).ok)
      expect(compareAnswers(text, text, contract).outcome).toBe('equal')
  }
  fc.assert(fc.property(noise, contract, reflexive), settings)
})

test('a perturbed value never equals its source', () => {
  const differs = (text, places) => {
    expect(compareAnswers(text, `(${text}) + 10^{-${places}}`, any).outcome).not.toBe('equal')
  }
  fc.assert(fc.property(expression, fc.integer({ min: 0, max: 60 }), differs), settings)
})

test('a fraction equals its multiples, and not its neighbours', () => {
  const positive = fc.bigInt({ min: 1n, max: 10n ** 30n })
  const isExact = (a, b, k) => {
    const outcome = (other) => compareAnswers(`\\frac{${a}}{${b}}`, other, any).outcome
    expect([outcome(`${a * k}/${b * k}`), outcome(`${a * k + 1n}/${b * k}`)]).toEqual([
      'equal',
      'different',
    ])
  }
  fc.assert(fc.property(positive, positive, positive, isExact), settings)
})

function useEverywhere(text, contract) {
  expect(typeof readAnswer(text, contract).ok).toBe('boolean')
  expect(typeof evaluate(text).ok).toBe('boolean')
  expect(extractAnswer(text)).not.toBeUndefined()
  expect(contractKinds).toContain(inferContract({ question: text, choices: [], answer: text }).kind)
  expect(
    grade({ gold: 'B', prediction: text, choices: ['1', 'zebra', text] }).equivalent,
  ).toBeTypeOf('boolean')
  expect(reward({ gold: '73.25', prediction: text, prompt: 'Why?' }).match).toBe(false)
}

test('no string throws', () => fc.assert(fc.property(noise, contract, useEverywhere), settings))

test('no repetition hangs or overflows the stack', () => {
  const unit = fc.array(fragment, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(''))
  const long = build(
    (text, length) => `${text.repeat(length / text.length)}1`,
    unit,
    oneOf(60, 390, 1990, 200_000),
  )
  fc.assert(fc.property(long, contract, useEverywhere), {
    ...settings,
    numRuns: settings.numRuns / 2,
  })
})
