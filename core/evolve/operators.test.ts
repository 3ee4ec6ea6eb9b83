import { expect, test } from 'vitest'
import { contractKinds, contractSchema, hasChecker } from '@/core/answers'
import { seededRandom } from '@/core/random'
import { evolved } from '@/test/replies'
import { customOperatorSchema } from './custom-operator'
import { draftSchema } from './draft'
import { drawOperators } from './draw'
import { checkMix, mixSchema, operatorsFor, operatorsIn } from './mix'
import { operatorPrompt } from './operator-prompt'
import { allOperators, routeNames, routes, skillNames, topicNames } from './operators'

const library = allOperators()
const valuesOf = (operators, field) => new Set(operators.map((operator) => operator[field]))
const own = customOperatorSchema.parse({
  name: 'stacked-bars',
  routes: ['chart'],
  skill: 'Compare two layers of a stack.',
  evidence: 'The edges of each layer.',
  answer: 'In the unit of the axis.',
  avoid: 'Layers too thin to read.',
  contract: 'number',
})

test('the library has the size of the paper’s tables', () => {
  expect([topicNames.length, skillNames.length, contractKinds.length]).toEqual([12, 18, 12])
  // Table 9's operators, row by row, and then figure 2's.
  expect(routeNames.map((name) => routes[name].moves.length)).toEqual([
    8, 7, 8, 7, 7, 7, 7, 6, 7, 7, 7, 7, 6, 6, 6, 5, 6,
  ])
  expect(valuesOf(library, 'id').size).toBe(library.length)
})

test('every route, move, skill and contract is reached by drawing', () => {
  const mix = mixSchema.parse({ contracts: contractKinds })
  const drawn = routeNames.flatMap((route) => {
    const pool = operatorsFor({ route, topic: 'Analysis' }, mix, [])
    const random = seededRandom(route)
    return Array.from({ length: 60 }, () => drawOperators(pool, 3, random)).flat()
  })
  expect(valuesOf(drawn, 'route')).toEqual(new Set(routeNames))
  expect(valuesOf(drawn, 'skill')).toEqual(new Set(skillNames))
  expect(valuesOf(drawn, 'contract')).toEqual(new Set(contractKinds))
  const moves = new Set(drawn.flatMap(({ moves }) => moves))
  expect(
    routeNames.flatMap((name) => routes[name].moves).filter((move) => !moves.has(move)),
  ).toEqual([])
})

test('no operator contradicts its contract', () => {
  const never = {
    counting: /boolean|category|list|coordinate|equation|region/,
    interpolation: /^(?!number|coordinate)/,
    distractors: /^(?!choice)/,
    localization: /^(?!category|region)/,
    symbolic: /boolean|category|list|region/,
    rate: /list|region|equation/,
    verifiability: /rationale|region/,
  }
  for (const operator of library) {
    const { id, skill, contract, tolerance, parts, moves } = operator
    if (never[skill]) expect(contract, id).not.toMatch(never[skill])
    if (tolerance !== 'none') expect(contract, id).toMatch(/number|coordinate/)
    if (skill === 'interpolation') expect(tolerance, id).toBe('required')
    // Only the contract may speak of the answer's form.
    const task = [parts.skill, ...moves.map(({ instruction }) => instruction)].join(' ')
    expect(task, id).not.toMatch(/\boptions?\b|yes or no|decimal|multiple.choice|as a fraction/i)
    if (!['choice', 'rationale', 'region', 'assertion'].includes(contract)) {
      for (const move of moves) expect(move.contracts, id).toContain(contract)
    }
    // A reply that does as the prompt says is taken, and gets the checker that was promised.
    const { draft } = draftSchema(operator).parse(
      evolved()({ text: operatorPrompt(operator).operator }),
    )
    expect(contractSchema.parse(draft.contract).kind, id).toBe(contract)
    expect('tolerance' in draft.contract, id).toBe(tolerance === 'required')
  }
})

test('every prompt has the four parts, a custom one’s too', () => {
  for (const operator of allOperators([own])) {
    expect(operatorPrompt(operator).operator).toMatch(
      /^Skill \(.{30,}^Evidence .{20,}^Answer \(.{30,}^Avoid:\n- .{20,}/ms,
    )
  }
})

test('the default mix holds only what can be verified and rewarded', () => {
  const operators = operatorsIn(mixSchema.parse({}), [])
  expect(contractKinds.filter((kind) => !valuesOf(operators, 'contract').has(kind))).toEqual([
    'region',
    'rationale',
    'assertion',
  ])
  expect(operators.every(({ contract }) => hasChecker({ kind: contract }))).toBe(true)
  expect(valuesOf(operators, 'skill').size).toBe(18)
})

test('each topic has one preset', () => {
  const mix = mixSchema.parse({ source: 'topic-presets' })
  for (const topic of topicNames) {
    expect(operatorsFor({ route: 'chart', topic }, mix, [own])).toMatchObject([
      { topic, parts: { skill: expect.any(String) } },
    ])
  }
})

test.each([
  [{}, true],
  [{ custom: [] }, false],
  [{ skills: ['rate'] }, false],
  [{ contracts: ['choice'] }, false],
  [{ skills: ['rate'], custom: ['stacked-bars'] }, true],
  [{ source: 'custom' }, true],
])('the mix %j takes a custom operator: %s', (mix, takes) => {
  const pool = operatorsFor({ route: 'chart', topic: 'Analysis' }, mixSchema.parse(mix), [own])
  expect(valuesOf(pool, 'id').has('custom/stacked-bars')).toBe(takes)
})

test.each([
  [{ skills: [] }, /allows no operator/],
  [{ skills: ['distractors'], contracts: ['number'] }, /allows no operator/],
  [{ source: 'custom' }, /only custom operators/],
  [{ custom: ['gone'] }, /no custom operator “gone”/],
])('the mix %j is refused', (mix, message) => {
  expect(() => checkMix(mixSchema.parse(mix), [])).toThrow(message)
})

test.each([{ name: 'Two Words' }, { name: 'a/b' }, { routes: [] }, { skill: '  ' }])(
  'a custom operator with %j is refused',
  (change) => {
    expect(customOperatorSchema.safeParse({ ...own, ...change }).success).toBe(false)
  },
)
