import { describe, expect, test } from 'vitest'
import {
  blankFigure,
  decided,
  HEIGHT_BOX,
  readAs,
  solved,
  verified,
  WIDTH_BOX,
  workings,
} from '@/test/replies'
import { raw } from '@/test/scripted-endpoint'
import { scriptedPipeline } from '@/test/scripted-pipeline'
import { makeAttempt, summariseAttempt } from './attempt'
import { thresholdsSchema } from './run-settings'
import { eventsOf, traceEventSchema } from './trace/events'
import { answerGate } from './verify/answer-gate'

const pipeline = scriptedPipeline()
const thresholds = thresholdsSchema.parse({})

async function attempt(script = {}, changes = {}, events = []) {
  const { scope, problem, asked } = pipeline(script, events)
  Object.assign(problem, changes)
  await makeAttempt(scope, problem, thresholds)
  traceEventSchema.array().parse(scope.events)
  const of = (kind) => eventsOf(scope.events, kind)
  return { ...summariseAttempt(scope.events, problem.contract), events: scope.events, of, asked }
}

const byTemperature = (replies) => (ask) => replies[ask.temperature]
const refuted = verified({
  outcome: 'refuted',
  counterEvidence: [{ what: 'height label', value: '7', region: HEIGHT_BOX }],
})

describe('solvers', () => {
  test('two that agree are accepted in four calls, with no tiebreaker and no decider', async () => {
    const { asked, of, ...result } = await attempt()
    expect(result).toMatchObject({
      verdict: 'accepted',
      answer: '42',
      rationale: solved().reasoning,
    })
    expect(Object.values(result.checks)).toEqual(Array(5).fill('pass'))
    expect(
      asked()
        .map(({ role }) => role)
        .sort(),
    ).toEqual(['reader', 'solver', 'solver', 'verifier'])
    expect(of('decision')[0].action).toBe('skipped')
  })

  test('two spellings are one answer', async () => {
    const result = await attempt({
      solver: byTemperature({ 0.2: solved('84/2'), 0.6: solved(42) }),
    })
    expect(result.verdict).toBe('accepted')
    expect(result.asked('solver')).toHaveLength(2)
  })

  test('the tiebreaker settles a disagreement, and each cluster gets a verifier', async () => {
    const result = await attempt({
      solver: byTemperature({ 0.2: solved('13'), 0.6: solved(), 0.15: solved() }),
      verifier: ({ text }) => (text.includes('13') ? refuted : verified()),
    })
    expect(result).toMatchObject({ verdict: 'accepted', answer: '42' })
    expect(result.asked('verifier')).toHaveLength(2)
    expect(result.asked('decider')).toHaveLength(1)
  })

  test.each([
    ['three answers', byTemperature({ 0.2: solved(), 0.6: solved('13'), 0.15: solved('26') })],
    ['low confidence', byTemperature({ 0.2: solved(), 0.6: solved('42', { confidence: 0.74 }) })],
  ])('%s make no consensus', async (_, solver) => {
    expect(await attempt({ solver })).toMatchObject({
      verdict: 'rejected',
      checks: { consensus: 'fail' },
    })
  })

  test.each([
    ['a refusal', 'Sorry, I cannot help with that.'],
    ['prose', 'It is a square, so C'],
    [
      'a cut-off reply',
      raw(200, {
        choices: [{ finish_reason: 'length', message: { content: JSON.stringify(solved()) } }],
      }),
    ],
  ])('%s gets two repair requests and never becomes an answer', async (_, solver) => {
    const result = await attempt({ solver })
    expect(result).toMatchObject({ verdict: 'rejected', answer: null })
    expect(result.asked('solver')).toHaveLength(9)
  })

  test('a malformed reply is repaired, and the request says what was wrong', async () => {
    const result = await attempt({
      solver: ({ turn }) => (turn === 1 ? solved('42', { confidence: 'high' }) : solved()),
    })
    expect(result.verdict).toBe('accepted')
    expect(result.asked('solver').at(-1).text).toMatch(/cannot be used: confidence/)
  })

  test('a solver is shown the crop that it asks for, and the result of its Python', async () => {
    const turns = [
      { tool: 'crop', args: { region: WIDTH_BOX } },
      { tool: 'python', args: { code: 'print(6 * 7 + 1000)' } },
      solved(),
    ]
    const { asked, of } = await attempt({ solver: ({ turn }) => turns[turn - 1] })
    const last = asked('solver').find(({ turn }) => turn === 3)
    expect(last.images).toHaveLength(2)
    expect(last.text).toContain('1042')
    expect(of('tool-call').find(({ tool }) => tool === 'crop').result.region).toMatchObject({
      left: 20,
      top: 10,
      right: 60,
      bottom: 20,
    })
  })

  test('a solver that never stops calling tools runs out of turns', async () => {
    const result = await attempt({ solver: { tool: 'calculate', args: { expression: '1+1' } } })
    expect(result.of('hypothesis').map(({ status }) => status)).toEqual(
      Array(3).fill('unavailable'),
    )
    expect(result.asked('solver')).toHaveLength(3 * (16 + 2))
  })

  test('all of five images are shown', async () => {
    const { images: store } = pipeline()
    const images = await Promise.all(
      [1, 2, 3, 4, 5].map(async (n) => store.put(await blankFigure(250 + n))),
    )
    const { asked } = await attempt({}, { images })
    expect(
      [...asked('solver'), ...asked('verifier')].map((ask) => new Set(ask.images).size),
    ).toEqual([5, 5, 5])
  })
})

describe('the verifier', () => {
  test.each([
    ['prose', 'This answer is wrong and remains unverified', 'unavailable'],
    ['low confidence', verified({ confidence: 0.79 }), 'fail'],
    ['doubt', verified({ outcome: 'unsure' }), 'fail'],
    ['a pass with counter-evidence', { ...refuted, outcome: 'unrefuted' }, 'unavailable'],
  ])('%s is no pass', async (_, verifier, verify) => {
    expect(await attempt({ verifier })).toMatchObject({ verdict: 'rejected', checks: { verify } })
  })

  const choices = ['13', '42', '26']
  const multipleChoice = { choices, contract: { kind: 'choice', choices } }
  const sparing = (...survivors) => ({
    ...workings,
    options: ['A', 'B', 'C'].map((letter) => ({
      letter,
      reason: 'Checked.',
      ruledOut: !survivors.includes(letter),
    })),
  })

  test('eliminates options blind, and a letter agrees with its text', async () => {
    const solver = byTemperature({ 0.2: solved('B'), 0.6: solved('42') })
    const result = await attempt({ solver, verifier: sparing('B') }, multipleChoice)
    expect(result).toMatchObject({ verdict: 'accepted', answer: 'B', checks: { program: 'pass' } })
    const other = await attempt({ solver: solved('C'), verifier: sparing('B') }, multipleChoice)
    expect(other.asked('verifier')[0].body).toEqual(
      (await attempt({ solver, verifier: sparing('B') }, multipleChoice)).asked('verifier')[0].body,
    )
    expect(other.verdict).toBe('rejected')
  })

  test('two surviving options settle nothing', async () => {
    const result = await attempt(
      { solver: solved('B'), verifier: sparing('A', 'B') },
      multipleChoice,
    )
    expect(result.checks.verify).toBe('fail')
  })
})

describe('the visual channel', () => {
  test('the reader is never told the claim', async () => {
    const evidence = [{ what: 'width label 6 at the top', value: '6', region: WIDTH_BOX }]
    const { asked } = await attempt({ solver: solved('42', { evidence }) })
    expect(asked('reader')[0].text).not.toContain('6')
  })

  test('a crop that reads otherwise, twice, rejects', async () => {
    const result = await attempt({ reader: readAs({ width: '6', height: '1' }) })
    expect(result).toMatchObject({ verdict: 'rejected', checks: { evidence: 'fail' } })
    expect(result.reason).toMatch(/saw 7 .* reads 1/)
    expect(result.asked('reader')).toHaveLength(2)
  })

  test('a loose box is forgiven when its wider crop bears the claim out', async () => {
    const reader = (ask) => readAs({ width: '6', height: ask.images.length === 2 ? '1' : '7' })(ask)
    const result = await attempt({ reader })
    expect(result.verdict).toBe('accepted')
    const { crop, claim } = result.of('evidence-check')[1]
    expect(crop.left).toBeLessThan(claim.region.left)
  })

  test.each([
    ['no cited region', { solver: solved('42', { evidence: [] }) }, 'fail'],
    ['unreadable crops', { reader: readAs({}) }, 'fail'],
    ['a reader that gives no JSON', { reader: 'Looks right to me.' }, 'unavailable'],
  ])('%s is no evidence', async (_, script, evidence) => {
    expect(await attempt(script)).toMatchObject({ verdict: 'rejected', checks: { evidence } })
  })
})

describe('the programmatic channel', () => {
  test.each([
    ['assert True', /also passes for/],
    ['assert answer == 42', /whatever the quantities/],
    ['assert answer >= width * height', /also passes for 43/],
    ['width, height = 6, 7\nassert answer == width * height', /whatever the quantities/],
    ['assert width + height == answer', /assertion failed/],
    ['assert nonsense(', /did not run/],
    [null, /no program/],
  ])('%j does not admit', async (program, reason) => {
    const result = await attempt({ verifier: verified({ program }) })
    expect(result.verdict).toBe('rejected')
    expect(result.reason).toMatch(reason)
  })

  test('a quantity that contradicts confirmed evidence rejects', async () => {
    const quantities = [
      { name: 'width', value: 3, region: WIDTH_BOX },
      { name: 'height', value: 14 },
    ]
    const result = await attempt({ verifier: verified({ quantities }) })
    expect(result.reason).toMatch(/takes width as 3, where the image shows 6/)
  })

  test('a look-up is not applicable, and stands on its own confirmed evidence', async () => {
    const result = await attempt({ solver: solved('7'), verifier: verified({ program: null }) })
    expect(result).toMatchObject({ verdict: 'accepted', checks: { program: 'not-applicable' } })
  })
})

describe('the decider', () => {
  test.each([
    ['upholds', verified(), 'accepted'],
    ['refutes', refuted, 'rejected'],
  ])(
    'overrules an objection, and a fresh verifier that %s has the last word',
    async (_, fresh, verdict) => {
      const result = await attempt({
        verifier: ({ temperature }) => (temperature === 0 ? refuted : fresh),
      })
      expect(result.verdict).toBe(verdict)
      expect(result.asked('verifier')).toHaveLength(2)
    },
  )

  test.each([decided('rethink'), decided('keep', '13'), 'I would keep it.'])(
    '%j never admits',
    async (decider) => {
      const solver = byTemperature({ 0.2: solved(), 0.6: solved('13'), 0.15: solved() })
      const verifier = ({ text }) => (text.includes('13') ? refuted : verified())
      expect((await attempt({ solver, verifier, decider })).verdict).toBe('rejected')
    },
  )

  const revising = (fresh) => ({
    solver: ({ temperature }) => solved([0.2, 0.6].includes(temperature) ? '13' : fresh),
    verifier: ({ text }) => (text.includes('13') ? refuted : verified()),
    decider: decided('revise', '42'),
  })

  test('a revised answer passes on the evidence of fresh solvers that never saw it', async () => {
    const result = await attempt(revising('42'))
    expect(result).toMatchObject({
      verdict: 'accepted',
      answer: '42',
      rationale: solved().reasoning,
    })
    expect(result.asked('solver').filter(({ text }) => text.includes('42'))).toEqual([])
  })

  test('a revision that fresh solvers do not reach is rejected, and offered with no rationale', async () => {
    expect(await attempt(revising('13'))).toMatchObject({
      verdict: 'rejected',
      answer: '42',
      rationale: null,
    })
  })
})

test('the gate can be asked again of a stored trace, with other thresholds', async () => {
  const { events } = await attempt()
  const stored = JSON.parse(JSON.stringify(events))
  const failing = (changes) =>
    answerGate(stored, { kind: 'number' }, { ...thresholds, ...changes })
      .filter(({ status }) => status !== 'pass')
      .map(({ name }) => name)
  expect(failing({})).toEqual([])
  expect(failing({ verifierConfidence: 0.95 })).toEqual(['verify'])
  expect(failing({ solverConfidence: 0.95 })).toEqual(['consensus'])
})

test('a probe that reached the verified answer without the image rejects the sample', async () => {
  const probe = { kind: 'probe', path: 'evolve/probe', answers: ['42.0'] }
  expect(await attempt({}, {}, [probe])).toMatchObject({
    verdict: 'rejected',
    checks: { 'needs-image': 'fail' },
  })
})

test('an endpoint error is a fault, not a verdict', async () => {
  await expect(
    attempt({ verifier: raw(500, { error: { message: 'overloaded' } }) }),
  ).rejects.toThrow(/500: overloaded/)
})
