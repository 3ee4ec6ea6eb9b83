import { expect, test } from 'vitest'
import { seededRandom } from '@/core/random'
import { thresholdsSchema } from '@/core/run-settings'
import { checksOf, eventsOf, traceEventSchema } from '@/core/trace/events'
import { openScope } from '@/core/trace/scope'
import { evolved, judged, QUESTION, scored, soundScript } from '@/test/replies'
import { scriptedPipeline } from '@/test/scripted-pipeline'
import { evolveSeed } from './evolve-seed'
import { mixSchema } from './mix'
import { operatorPrompt } from './operator-prompt'
import { allOperators } from './operators'

const pipeline = scriptedPipeline()

async function evolve(
  script = {},
  { mix = { skills: ['multi-hop'], contracts: ['number'] }, journal, ...options } = {},
) {
  const { scope: bare, problem, asked } = pipeline(script)
  const scope = journal ? openScope({ ...bare.effects, journal }) : bare
  const result = await evolveSeed(scope, problem, {
    candidates: 1,
    keep: 2,
    rewrites: 0,
    thresholds: thresholdsSchema.parse({}),
    mix: mixSchema.parse(mix),
    customOperators: [],
    twinOf: async () => null,
    random: seededRandom(1),
    ...options,
  })
  traceEventSchema.array().parse(scope.events)
  const obstacles = result.questions.map(({ events }) =>
    checksOf(events).filter(({ status }) => status !== 'pass'),
  )
  const stoppedBy = obstacles.map((checks) => checks.map(({ name }) => name))
  return { ...result, obstacles, stoppedBy, asked }
}

const no = { reason: 'It names a circle, and there is none.', pass: false }
const skillIn = ({ text }) => /Skill \((.+?)\)/.exec(text)[1]

test('a sound question passes all five checks, and no checker sees the draft answer', async () => {
  const { questions, asked } = await evolve()
  expect(questions).toMatchObject([
    { passed: true, route: 'geometry', operator: 'geometry/multi-hop/number' },
  ])
  expect(checksOf(questions[0].events)).toHaveLength(5)
  expect(asked('probe')[0].images).toEqual([])
  expect(
    [...asked('judge'), ...asked('probe')].filter(({ text }) => /42|Multiply/.test(text)),
  ).toEqual([])
  expect(JSON.stringify(questions[0].problem.contract)).toBe('{"kind":"number"}')
})

test('the evolver gets the prompt that the library shows, and the judge its rejection rules', async () => {
  const { questions, asked } = await evolve()
  const operator = allOperators().find(({ id }) => id === questions[0].operator)
  expect(asked('evolver')[0].body.messages[0].content).toBe(operatorPrompt(operator).system)
  expect(asked('evolver')[0].text).toContain(operatorPrompt(operator).operator)
  expect(asked('judge')[0].text).toContain(operator.parts.avoid.join('\n'))
})

test('the router is given OCR and layout, which the trace marks as automatic', async () => {
  const { questions, asked } = await evolve()
  const calls = eventsOf(questions[0].events, 'tool-call')
  expect(calls.map(({ tool }) => tool).sort()).toEqual(['components', 'ocr'])
  for (const { automatic, result } of calls) {
    expect([automatic, result.ok]).toEqual([true, true])
    expect(asked('router')[0].text).toContain(result.summary)
  }
})

test('a doubtful route is tried again with a caption, and then gives way to the generic one', async () => {
  const tag = (confidence) => ({ ...soundScript().router, confidence })
  const captioner = { caption: 'A plain rectangle.' }
  const helped = await evolve({
    captioner,
    router: ({ text }) => tag(text.includes('plain') ? 0.9 : 0.3),
  })
  expect(helped.questions[0].route).toBe('geometry')
  const { questions } = await evolve({ captioner, router: tag(0.3) })
  expect(questions).toMatchObject([{ route: 'generic', operator: 'generic/multi-hop/number' }])
})

test.each([
  ['unique', { evolver: evolved(QUESTION.toUpperCase()) }],
  ['grounded', { judge: judged({ grounded: no }) }],
  ['consistent', { judge: judged({ consistent: no }) }],
  ['harder', { judge: judged({ harder: no }) }],
  ['needs-image', { probe: { answer: '42' } }],
  ['needs-image', { probe: 'No idea.' }],
])('%s stops its own kind of fault', async (check, script) => {
  const { questions, stoppedBy } = await evolve(script)
  expect(questions[0].passed).toBe(false)
  expect(stoppedBy).toEqual([[check]])
})

test('a duplicate of an accepted question costs no further call', async () => {
  const { stoppedBy, asked } = await evolve({}, { twinOf: async () => 'How many squares?' })
  expect(stoppedBy).toEqual([['unique']])
  expect(asked().map(({ role }) => role)).toEqual(['router', 'evolver'])
})

test('a second candidate may not repeat the first, and with K at most keep nothing is scored', async () => {
  const { stoppedBy, asked } = await evolve({}, { candidates: 2 })
  expect(stoppedBy).toEqual([[], ['unique']])
  expect(asked('scorer')).toEqual([])
  expect(new Set(asked('evolver').map(({ text }) => text)).size).toBe(2)
})

test('a stopped question is kept, and rewritten with the reasons a bounded number of times', async () => {
  const evolver = (ask) =>
    evolved(ask.text.includes(no.reason) ? undefined : 'How wide is the circle?')(ask)
  const judge = ({ text }) => judged(text.includes('the circle') ? { grounded: no } : {})
  expect((await evolve({ evolver, judge }, { rewrites: 3 })).stoppedBy).toEqual([['grounded'], []])

  const longer = (ask) =>
    evolved(`${/<rejected>\n(.*)/.exec(ask.text)?.[1] ?? 'How wide?'} Truly?`)(ask)
  const stubborn = await evolve({ evolver: longer, judge: judged({ harder: no }) }, { rewrites: 2 })
  expect(stubborn.stoppedBy).toEqual([['harder'], ['harder'], ['harder']])
})

test('a rewrite that changes nothing gets no second throw at the gate', async () => {
  const { questions, asked } = await evolve({ judge: judged({ harder: no }) }, { rewrites: 3 })
  expect([questions.length, asked('judge').length]).toEqual([1, 1])
})

test.each([
  'Sorry, I cannot help with that.',
  { plan: 'None.', question: 'Sorry, I cannot help with that.', answer: null },
  { plan: 'None.', question: 'I cannot write such a question.', answer: '0' },
  { plan: 'The image is blank.', question: null },
])('a refusal is never a question: %j', async (evolver) => {
  const { questions, declined } = await evolve({ evolver })
  expect(questions).toEqual([])
  expect(declined).toHaveLength(1)
})

const wordings = {
  inverse: 'What width would double the area?',
  comparison: 'By how much does the area exceed the perimeter?',
  counterfactual: 'If each side grew by 3, what would the diagonal be?',
}
const three = { candidates: 3, mix: { skills: Object.keys(wordings), contracts: ['number'] } }
const ranked = (answers = { inverse: '911', comparison: '922', counterfactual: '933' }) => ({
  evolver: (ask) => ({ ...evolved(wordings[skillIn(ask)])(ask), answer: answers[skillIn(ask)] }),
  scorer: scored((question) => ({ lift: 4 - Object.values(wordings).indexOf(question) })),
})
const outcomes = ({ questions, stoppedBy }) =>
  questions.map(
    ({ operator }, index) => `${operator.split('/')[1]} ${stoppedBy[index][0] ?? 'passed'}`,
  )

test('the best are kept, and the one that lost says why without costing a check', async () => {
  const result = await evolve(ranked(), three)
  expect(outcomes(result)).toEqual([
    'inverse passed',
    'comparison passed',
    'counterfactual selected',
  ])
  expect(result.obstacles[2][0].reason).toBe('It ranked 3 of 3, and the run keeps 2 for each seed.')
  expect(result.questions.map(({ events }) => eventsOf(events, 'score'))).toMatchObject([
    [{ rank: 1, total: 1 }],
    [{ rank: 2, lift: 0.75 }],
    [{ rank: 3, total: 0.875 }],
  ])
  expect(result.asked('judge')).toHaveLength(2)
  expect(result.asked('scorer').map(({ text }) => /911|922|933|Multiply/.test(text))).toEqual([
    false,
  ])
})

test('the next in rank takes the place of one that the gate stops', async () => {
  const judge = ({ text }) => judged(text.includes(wordings.inverse) ? { grounded: no } : {})
  expect(outcomes(await evolve({ ...ranked(), judge }, three))).toEqual([
    'inverse grounded',
    'comparison passed',
    'counterfactual passed',
  ])
})

test('one that is like a kept question gives way to a lower one that is not', async () => {
  const result = await evolve(
    ranked({ inverse: '12', comparison: '12.0', counterfactual: '5' }),
    three,
  )
  expect(outcomes(result)).toEqual([
    'inverse passed',
    'counterfactual passed',
    'comparison selected',
  ])
  expect(result.obstacles[2][0].reason).toMatch(/ranked 2 of 3, but comes to the same result/)
})

test('with no usable scores, candidates still go through the gate', async () => {
  const { stoppedBy, obstacles } = await evolve({ ...ranked(), scorer: { scores: [] } }, three)
  expect(stoppedBy).toEqual([[], [], ['selected']])
  expect(obstacles[2][0].reason).toMatch(/not scored/)
})

test('an operator that declines gets one stand-in', async () => {
  const evolver = { plan: 'Nothing to ask.', question: null }
  const { asked } = await evolve({ evolver }, { candidates: 3, mix: {} })
  expect(new Set(asked('evolver').map(skillIn)).size).toBe(6)
})

test('a mix with nothing for the route takes the generic one, or else declines and says so', async () => {
  const custom = (routes) => ({
    mix: { source: 'custom' },
    customOperators: [
      {
        name: 'tiles',
        routes,
        skill: 'Tile it.',
        evidence: 'Sides.',
        answer: 'A count.',
        avoid: 'Gaps.',
        contract: 'number',
      },
    ],
  })
  expect((await evolve({}, custom(['generic']))).questions).toMatchObject([
    { operator: 'custom/tiles', passed: true },
  ])
  expect(await evolve({}, custom(['chart']))).toMatchObject({
    questions: [],
    declined: [expect.stringMatching(/no operator .*route geometry/)],
  })
})

test('a replay takes the same path, though twins and yields have changed since', async () => {
  const kept = new Map()
  const journal = {
    async step(path, request, schema, effect) {
      const key = JSON.stringify([path, request])
      if (!kept.has(key)) kept.set(key, await effect())
      return schema.parse(kept.get(key))
    },
  }
  const options = { ...three, candidates: 1, journal }
  const first = await evolve(ranked(), { ...options, yieldsOn: async () => ({}) })
  const again = await evolve(ranked(), {
    ...options,
    twinOf: async () => 'A newcomer.',
    yieldsOn: async () => expect.unreachable(),
  })
  expect(again.asked()).toEqual([])
  expect(again.stoppedBy).toEqual([[]])
  expect(again.questions[0].problem).toEqual(first.questions[0].problem)
})
