import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { facetNames, PAGE_ROWS, sortKeys } from '@/core/browse/filter'
import { passRateBins } from '@/core/browse/range'
import { containing } from '@/server/db/containing'
import { temporaryWorkbench } from '@/test/workbench'
import { ensureDataset } from '../datasets'
import { savePolicy } from '../review/policy'
import { submitReview } from '../review/reviews'
import { settleSamples } from '../settle'
import { datasetOverview } from '../views/overview'
import { queueExtent, queuePage } from '../views/review-queue'
import { countSamples, sampleFacets, samplePage, seedPage } from '../views/sample-list'
import { reviewInBulk, undoBulk } from './bulk-review'
import { deleteView, savedViews, saveView } from './saved-views'
import { selectedIds } from './selection'

const QUESTIONS = [
  'What is the Area of the shaded triangle?',
  '求阴影部分的面积。',
  'Is $\\frac{a_1}{2}$ above 50%?',
  'Is frac ab1 above 50 metres?',
  'ΓΩΝΙΑΣ Найдите УГОЛ É 🙂',
  'The triangle is shaded. Find x.',
]
const IMAGE = 'a'.repeat(64)
const SIZE = 120
const dataset = 'mixed'
let wb

const cycle = (values, n) => values[n % values.length]

async function add(name, rows) {
  const { id: datasetId } = await ensureDataset(wb.db, name)
  const ids = []
  for (const { sourceId = 's', images = [], attempt, rollouts, ...sample } of rows) {
    const seed = { datasetId, key: crypto.randomUUID(), sourceId, question: '?', images }
    const { id: seedId } = await wb.db.seed.create({ data: seed })
    const data = { datasetId, seedId, key: 'evolved', question: '?', contract: { kind: 'number' } }
    const attempts = { create: attempt ? { origin: 'native', answer: '4', ...attempt } : [] }
    const rolloutSets = { create: rollouts ? { key: 'k', model: 'm', answers: rollouts } : [] }
    ids.push(
      (await wb.db.sample.create({ data: { ...data, ...sample, attempts, rolloutSets } })).id,
    )
  }
  await wb.db.$transaction((tx) => settleSamples(tx, ids))
  return ids
}

async function review(id, reviewer, request) {
  const { currentAttemptId: attemptId } = await wb.db.sample.findUnique({ where: { id } })
  const sent = { id: crypto.randomUUID(), attemptId, shownDoubts: [], note: '', ...request }
  await submitReview(wb, sent, reviewer)
  return sent.id
}

async function listed(filter, sort = undefined, name = dataset) {
  const rows = []
  for (let cursor = 0; cursor !== null;) {
    const page = await samplePage(
      { ...wb, reviewer: 'first' },
      { dataset: name, filter, sort, cursor },
    )
    rows.push(...page.rows)
    cursor = page.next
  }
  return rows
}

/** A list, a queue and an export must hold the same samples. */
async function expectAlike(filter) {
  const ids = (await listed(filter)).map(({ id }) => id)
  expect((await selectedIds(wb, { dataset, filter })).ids, JSON.stringify(filter)).toEqual(ids)
  expect((await queuePage({ ...wb, reviewer: 'first' }, { dataset, filter })).ids).toEqual(ids)
  return ids.length
}

beforeAll(async () => {
  wb = await temporaryWorkbench()
  const { id: datasetId } = await ensureDataset(wb.db, dataset)
  const run = await wb.db.run.create({
    data: { datasetId, mode: 'evolve', state: 'done', settings: {} },
  })
  const attempts = [
    { verdict: 'accepted', rationale: 'So 4.', confidence: 0.9, runId: run.id },
    { verdict: 'accepted', origin: 'htv', confidence: 0.75 },
    { verdict: 'rejected', answer: null, checks: { selected: 'fail' } },
    { verdict: 'rejected', answer: null, checks: { grounded: 'fail' }, simulated: true },
    { verdict: 'rejected', checks: { 'needs-image': 'fail', verify: 'fail' }, confidence: 0.2 },
    { verdict: 'failed', answer: null, runId: run.id },
    undefined,
  ]
  const ids = await add(
    dataset,
    Array.from({ length: SIZE }, (_, n) => ({
      sourceId: `Book-${n}.p`,
      images: n % 40 ? [] : [IMAGE],
      question: cycle(QUESTIONS, n),
      contract: { kind: n % 11 ? 'number' : 'rationale' },
      route: cycle(['chart', 'geometry', null], n),
      operator: cycle(['b/two', 'a/one', null, '比较'], n),
      round: cycle([0, 2, 10], n),
      attempt: cycle(attempts, n),
      rollouts: cycle([undefined, ['4'], ['5'], ['4', '5'], ['4', '5', '5', '5', '5']], n),
    })),
  )
  await review(ids[0], 'first', { decision: 'reject', errorType: 'VG' })
  await review(ids[0], 'second', { decision: 'accept' })
  await review(ids[1], 'first', { decision: 'reject', errorType: 'RC' })
  await review(ids[1], 'first', { decision: 'reject', errorType: 'SA' })
  await review(ids[1], 'first', { decision: 'flag' })
  const undoes = await review(ids[7], 'first', { decision: 'reject', errorType: 'TS' })
  await review(ids[7], 'first', { decision: 'undo', undoes })
  await add('other', [{ question: QUESTIONS[0] }])
})
afterAll(() => wb.close())

test('every facet value counts, lists and exports the same samples', async () => {
  const facets = await sampleFacets(wb, { dataset, filter: {} })
  for (const name of facetNames) {
    expect(facets[name], name).not.toEqual([])
    for (const { value, count } of facets[name]) {
      const typed = ['round', 'run'].includes(name) ? Number(value) : value
      expect(await expectAlike({ [name]: typed })).toBe(count)
    }
  }
  expect(facets.error.map(({ value }) => value)).toEqual(['SA', 'VG'])
  expect(facets.flag.map(({ value }) => value)).toEqual(['flagged', 'reviewers-disagree'])
})

test('a facet is counted under the other filters, and not under its own', async () => {
  const filter = { verdict: 'failed', route: 'chart' }
  const { verdict, state } = await sampleFacets(wb, { dataset, filter })
  expect(verdict.reduce((sum, { count }) => sum + count, 0)).toBe(SIZE / 3)
  expect(state).toEqual([{ value: 'out', count: await expectAlike(filter) }])
})

test.each([
  [{ search: 'TRIANGLE shaded' }, 40],
  [{ search: '"shaded triangle"' }, 20],
  [{ search: 'iangl' }, 40],
  [{ search: '面积' }, 20],
  [{ search: '影' }, 20],
  [{ search: '积面' }, 0],
  [{ search: '\\frac' }, 20],
  [{ search: 'a_1' }, 20],
  [{ search: '50%' }, 20],
  [{ search: 'угол ΓΩΝΙΑΣ é 🙂' }, 20],
  [{ search: 'book-7.p' }, 1],
  [{ search: '#7' }, 1],
  [{ search: '120' }, 1],
  [{ search: '#121' }, 0],
  [{ search: '99999999999' }, 0],
  [{ image: IMAGE }, 3],
  [{ image: IMAGE, ids: [1, 2] }, 1],
  [{ image: 'b'.repeat(64) }, 0],
  [{ seed: 5 }, 1],
  [{ ids: [3, 4, 121] }, 2],
  [{ verdict: 'pending' }, 17],
  [{ check: 'verify' }, 17],
  [{ stage: 'verification' }, 86],
  [{ contract: 'rationale' }, 11],
  [{ run: 1 }, 35],
  [{ origin: 'imported' }, 17],
  [{ origin: 'simulated' }, 17],
  [{ reviewer: 'first', reviewed: 'yes' }, 2],
  [{ confidence: '0.75..0.9' }, 35],
  [{ confidence: '0.2<..<0.9' }, 17],
])('%j lists %i', async (filter, count) => {
  expect(await expectAlike(filter)).toBe(count)
})

test('any piece of a question finds what the database finds', async () => {
  const piece = fc
    .tuple(fc.constantFrom(...QUESTIONS), fc.nat(12), fc.integer({ min: 2, max: 14 }))
    .map(([text, start, length]) => [...text].slice(start % 7, (start % 7) + length).join(''))
  await fc.assert(
    fc.asyncProperty(piece, async (text) => {
      const phrase = text.trim()
      const found = await wb.db.sample.count({
        where: { dataset: { name: dataset }, question: containing(phrase) },
      })
      expect(found).toBeGreaterThan(0)
      const inIds = 'book-.p'.includes(phrase.toLowerCase()) || /^\d+$/.test(phrase)
      if (!inIds) expect(await expectAlike({ search: `"${phrase}"` })).toBe(found)
    }),
    { seed: 1, numRuns: 25 },
  )
})

test('every order pages through all rows, with empty values last', async () => {
  expect(SIZE).toBeGreaterThan(2 * PAGE_ROWS)
  for (const by of sortKeys) {
    for (const descending of [false, true]) {
      const rows = await listed({}, { by, descending })
      const inOrder = rows.toSorted(
        (a, b) =>
          (a[by] === null) - (b[by] === null) ||
          ((a[by] > b[by]) - (a[by] < b[by])) * (descending ? -1 : 1) ||
          a.id - b.id,
      )
      expect(new Set(rows.map(({ id }) => id)).size).toBe(SIZE)
      expect(rows, by).toEqual(inOrder)

      const ids = rows.map(({ id }) => id)
      const queue = { dataset, filter: {}, sort: { by, descending }, start: ids[70] }
      expect((await queuePage(wb, queue)).ids, by).toEqual(ids)
      expect(await queueExtent(wb, queue)).toEqual({ before: 70, after: SIZE - 71 })
    }
  }
})

test('the overview keeps lost candidates out of the gates, and RL to its band', async () => {
  const accepted = { verdict: 'accepted', rationale: 'So 4.' }
  await add('funnel', [
    { attempt: accepted },
    { attempt: accepted, rollouts: ['4', '5'] },
    { attempt: accepted, rollouts: ['4', '4'] },
    { attempt: accepted, rollouts: ['5', '5'] },
    { attempt: { verdict: 'rejected', answer: null, checks: { selected: 'fail' } }, route: 'r' },
    { attempt: { verdict: 'rejected', answer: null, checks: { harder: 'fail' } }, route: 'r' },
  ])
  expect(await datasetOverview(wb, 'funnel')).toMatchObject({
    ...{ samples: 6, selected: 5, verification: 4, sft: 4, rl: 2, rejected: 1, lost: 1 },
    byCheck: [{ value: 'harder', count: 1 }],
    byRoute: [{ value: 'r', count: 1, total: 1 }],
  })

  const { byPassRate } = await datasetOverview(wb, dataset)
  for (const { value, count } of byPassRate)
    expect(await expectAlike({ passRate: value })).toBe(count)
  expect(byPassRate.map(({ value }) => value)).toEqual(passRateBins)
  expect(byPassRate.reduce((sum, { count }) => sum + count, 0)).toBe(
    await expectAlike({ passRate: '0..1' }),
  )
})

test('a row is found as soon as it is written, by whatever means', async () => {
  const found = (filter) => countSamples(wb, { dataset: 'other', filter })
  expect(await found({ search: 'heptagon' })).toBe(0)
  const [id] = await add('other', [{ question: 'A heptagon' }])
  expect(await found({ search: 'heptagon' })).toBe(1)
  await wb.pool.query(`UPDATE "Sample" SET state = 'held' WHERE id = $1`, [id])
  expect(await found({ search: 'heptagon', state: 'held' })).toBe(1)
  // As when its run is cancelled.
  await wb.db.sample.delete({ where: { id } })
  expect([await found({ search: 'heptagon' }), await found({})]).toEqual([0, 1])
})

// The embedded engine has one transaction at a time.
test.runIf(process.env.TEST_DATABASE_URL)('a write that commits late is not missed', async () => {
  const [early, late] = await add('late', [{}, {}])
  const held = () => countSamples(wb, { dataset: 'late', filter: { state: 'held' } })
  await wb.db.$transaction(async (tx) => {
    await tx.sample.update({ where: { id: early }, data: { state: 'held' } })
    await wb.db.sample.update({ where: { id: late }, data: { state: 'held' } })
    expect(await held()).toBe(1)
  })
  expect(await held()).toBe(2)
})

test('a bulk verdict counts once, and its undo brings earlier verdicts back', async () => {
  const accepted = { attempt: { verdict: 'accepted' } }
  const [relabelled] = await add('bulk', [accepted, accepted, {}])
  await review(relabelled, 'first', { decision: 'relabel', answer: '9', rationale: null })
  const rows = () => listed({}, undefined, 'bulk')
  const before = await rows()
  const batch = crypto.randomUUID()
  const selection = { dataset: 'bulk', filter: {} }
  const send = (expected) =>
    reviewInBulk(wb, 'first', { batch, selection, expected, decision: 'reject', errorType: 'AF' })

  await expect(send(2)).rejects.toThrow('has changed from 2 samples to 3')
  expect(await rows()).toEqual(before)
  expect([await send(3), await send(3)]).toEqual(Array(2).fill({ done: 2, skipped: 1 }))
  expect((await rows()).map(({ state }) => state)).toEqual(['out', 'out', 'out'])
  expect(await wb.db.review.count({ where: { errorType: 'AF' } })).toBe(2)

  await expect(undoBulk(wb, 'second', batch)).rejects.toThrow('Only first')
  expect(await undoBulk(wb, 'first', batch)).toEqual({ done: 2 })
  expect(await rows()).toEqual(before)
})

test('a blind dataset lists an answer only once the reviewer has given their own', async () => {
  const accepted = { attempt: { verdict: 'accepted' } }
  const ids = await add('blind', [accepted, accepted])
  await wb.db.seed.updateMany({ where: { dataset: { name: 'blind' } }, data: { answer: '4' } })
  await savePolicy(wb, 'blind', { version: 1, blind: true, doubleShare: 0 })
  await review(ids[0], 'first', { decision: 'blind-answer', answer: '5' })
  await review(ids[1], 'second', { decision: 'blind-answer', answer: '5' })
  const answers = (rows) => rows.map(({ answer }) => answer)
  expect(answers(await listed({}, undefined, 'blind'))).toEqual(['4', null])
  expect(answers((await seedPage(wb, { dataset: 'blind' })).rows)).toEqual([null, null])
  const request = { selection: { dataset: 'blind', filter: {} }, expected: 2, decision: 'reject' }
  await expect(reviewInBulk(wb, 'first', request)).rejects.toThrow('reviewed blind')
})

test('a view is saved under its dataset, replaced by name and deleted', async () => {
  const view = { filter: { search: '面积', round: 0 }, layout: 'grid' }
  await saveView(wb, { dataset, name: 'Areas', view: { filter: {} } })
  await saveView(wb, { dataset, name: 'Areas', view })
  expect(await savedViews(wb, dataset)).toEqual([{ name: 'Areas', view }])
  expect(await savedViews(wb, 'other')).toEqual([])
  await deleteView(wb, { dataset, name: 'Areas' })
  expect(await savedViews(wb, dataset)).toEqual([])
})
