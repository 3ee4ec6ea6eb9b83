import { expect, test } from 'vitest'
import { seededRandom } from '@/core/random'
import { thresholdsSchema } from '@/core/run-settings'
import { checksOf, traceEventSchema } from '@/core/trace/events'
import { evolved, judged, QUESTION, soundScript } from '@/test/replies'
import { scriptedPipeline } from '@/test/scripted-pipeline'
import { evolveSeed } from './evolve-seed'
import { drawOperators, operatorText } from './operators'
import { routeNames } from './routes'
import { similarity } from './similarity'

const pipeline = scriptedPipeline()

/** Takes the first skill and contract: a number, by multi-hop. */
const firstOfEach = {
  ...seededRandom(1),
  pick: (items) => items[0],
  shuffled: (items) => [...items],
}

async function evolve(script = {}, options = {}) {
  const { scope, problem, asked } = pipeline(script)
  const settings = { candidates: 1, rewrites: 0, thresholds: thresholdsSchema.parse({}), asked: [] }
  const result = await evolveSeed(scope, problem, { ...settings, random: firstOfEach, ...options })
  traceEventSchema.array().parse(scope.events)
  const stoppedBy = result.questions.map(({ events }) =>
    checksOf(events)
      .filter(({ status }) => status !== 'pass')
      .map(({ name }) => name),
  )
  return { ...result, stoppedBy, asked }
}

const no = { reason: 'It names a circle, and there is none.', pass: false }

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

test('a duplicate costs no further call', async () => {
  const question = 'How many unit squares fit inside the drawn rectangle?'
  const { stoppedBy, asked } = await evolve({ evolver: evolved(question) }, { asked: [question] })
  expect(stoppedBy).toEqual([['unique']])
  expect(asked().map(({ role }) => role)).toEqual(['router', 'evolver'])
})

test('a second candidate may not repeat the first', async () => {
  expect((await evolve({}, { candidates: 2 })).stoppedBy).toEqual([[], ['unique']])
})

test('a stopped question is kept, and rewritten with the reasons a bounded number of times', async () => {
  const evolver = (ask) =>
    evolved(ask.text.includes(no.reason) ? undefined : 'How wide is the circle?')(ask)
  const judge = ({ text }) => judged(text.includes('circle') ? { grounded: no } : {})
  expect((await evolve({ evolver, judge }, { rewrites: 3 })).stoppedBy).toEqual([['grounded'], []])
  expect((await evolve({ judge: judged({ harder: no }) }, { rewrites: 2 })).questions).toHaveLength(
    3,
  )
})

test.each([
  'Sorry, I cannot help with that.',
  { plan: 'None.', question: 'Sorry, I cannot help with that.', answer: null },
  { plan: 'The image is blank.', question: null },
])('a refusal is never a question: %j', async (evolver) => {
  const { questions, declined } = await evolve({ evolver })
  expect(questions).toEqual([])
  expect(declined).toHaveLength(1)
})

test('a doubtful route is tried again with a caption, and then gives way to the generic one', async () => {
  const tag = (confidence) => ({ ...soundScript().router, confidence })
  const captioner = { caption: 'A plain rectangle.' }
  const helped = await evolve({
    captioner,
    router: ({ text }) => tag(text.includes('plain') ? 0.9 : 0.3),
  })
  expect(helped.questions[0].route).toBe('geometry')
  expect((await evolve({ captioner, router: tag(0.3) })).questions[0].route).toBe('generic')
})

test('every operator that can be drawn has all four parts', () => {
  for (const route of routeNames) {
    for (const operator of drawOperators(route, 40, seededRandom(route))) {
      expect(operatorText(operator)).toMatch(
        /^Skill .{20,}\nEvidence .{20,}\nAnswer .{30,}\nAvoid: .{20,}$/,
      )
    }
  }
})

test('similarity sees through case and punctuation, also in Chinese', () => {
  expect(similarity('What is x?', 'what is  X')).toBe(1)
  expect(similarity('如图，求三角形ABC的面积。', '如图 求三角形ABC的面积')).toBe(1)
  expect(similarity('如图，求三角形ABC的面积。', '圆的半径是多少？')).toBeLessThan(0.2)
})
