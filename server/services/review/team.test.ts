import { randomUUID } from 'node:crypto'
import { afterAll, expect, test } from 'vitest'
import { packTrace } from '@/server/services/traces'
import { review } from '@/server/trpc/routers/review'
import { addSeeds } from '@/test/seeds'
import { temporaryWorkbench } from '@/test/workbench'

const wb = await temporaryWorkbench()
afterAll(wb.close)
const SECRET = '86753'

/** A dataset of accepted samples on one seed, and the review screen's procedures for any name. */
async function team(count, policy = {}) {
  const dataset = `team-${randomUUID().slice(0, 8)}`
  await addSeeds(wb, dataset, 1, SECRET)
  const seed = await wb.db.seed.findFirstOrThrow({ where: { dataset: { name: dataset } } })
  const attempts = new Map()
  for (let n = 0; n < count; n++) {
    const { id } = await wb.db.sample.create({
      data: {
        ...{ datasetId: seed.datasetId, seedId: seed.id, key: `k${n}`, question: 'How many?' },
        ...{ contract: { kind: 'number' }, verdict: 'accepted', state: 'in', answer: SECRET },
      },
    })
    const trace = { create: { body: packTrace([{ kind: 'fault', path: 'x', message: SECRET }]) } }
    const attempt = await wb.db.attempt.create({
      data: { sampleId: id, origin: 'native', verdict: 'accepted', answer: SECRET, trace },
    })
    await wb.db.sample.update({ where: { id }, data: { currentAttemptId: attempt.id } })
    attempts.set(id, attempt)
  }
  const ids = [...attempts.keys()]

  function as(reviewer) {
    const api = review.createCaller({ ...wb, reviewer, role: 'admin' })
    const claim = (changes = {}) => api.claim({ dataset, ids, purpose: 'review', ...changes })
    async function say(sampleId, decision, rest = {}, givenAs = reviewer) {
      const { id: attemptId, createdAt } = attempts.get(sampleId)
      const request = { id: randomUUID(), attemptId, decision, shownDoubts: [], errorType: null }
      const attemptCreatedAt = createdAt.toISOString()
      await api.submit({ request: { ...request, ...rest }, attemptCreatedAt, reviewer: givenAs })
      return request.id
    }
    return {
      api,
      claim,
      say,
      take: async (changes = {}) =>
        (await claim(changes)).filter(({ status }) => status === 'yours').map(({ id }) => id),
      queue: (queue = undefined) => api.queue({ dataset, filter: {}, queue }),
      sample: (id) => api.sample({ dataset, id }),
    }
  }
  await as('a').api.savePolicy({ dataset, policy })
  const now = (id) => wb.db.sample.findUnique({ where: { id } })
  return { dataset, ids, as, now, attempts, image: seed.images[0] }
}

test('reviewers who claim at once get different samples, until a lease ends', async () => {
  const { ids, as } = await team(15)
  const taken = await Promise.all(['a', 'b', 'c'].map((name) => as(name).take()))
  expect(taken.flat().toSorted((x, y) => x - y)).toEqual(ids)
  expect(await as('a').take()).toEqual(taken[0])
  expect(await as('d').take()).toEqual([])

  const [judged, released, expired] = taken[0]
  await as('a').say(judged, 'accept')
  await as('a').claim({ ids: [], release: [released] })
  await wb.db.lease.updateMany({ where: { sampleId: expired }, data: { until: new Date(0) } })
  expect(await as('d').take()).toEqual([released, expired])
  expect(await as('a').claim({ ids: [expired] })).toEqual([
    { id: expired, status: 'leased', by: ['d'] },
  ])
  expect(await as('d').take({ ids: [judged], purpose: 'inspect' })).toEqual([judged])
})

test('the chosen share is reviewed by two people and no third, also after the share changes', async () => {
  const { dataset, ids, as } = await team(10)
  for (const id of ids) await as('a').say(id, 'accept')
  expect(await as('b').take()).toEqual([])

  await as('a').api.savePolicy({ dataset, policy: { doubleShare: 0.4 } })
  const twice = (await as('b').queue('second')).ids
  expect(Math.abs(twice.length - 4)).toBeLessThanOrEqual(1)
  expect((await as('a').queue('second')).ids).toEqual([])
  expect((await as('b').queue()).opening).toEqual({ start: twice[0], purpose: 'review' })
  expect(await as('b').take()).toEqual(twice)
  expect(await as('c').take()).toEqual([])
  for (const id of twice) await as('b').say(id, 'accept')
  expect(await as('c').take()).toEqual([])
  expect((await as('c').queue('second')).ids).toEqual([])
})

test('a disagreement holds a sample until a ruling, and again when that is undone', async () => {
  const { ids, as, now } = await team(1)
  const [id] = ids
  const accepted = await as('a').say(id, 'accept')
  // With nothing to settle, a ruling is one more verdict.
  await as('b').say(id, 'reject', { ruling: true })
  expect(await now(id)).toMatchObject({ state: 'held', doubts: ['reviewers-disagree'] })
  await expect(as('b').say(id, 'undo', { undoes: accepted })).rejects.toThrow(/Only a can undo/)
  expect((await as('c').queue('disputes')).ids).toEqual([id])
  expect(await as('c').take({ purpose: 'adjudicate' })).toEqual([id])
  expect(await as('d').take({ purpose: 'adjudicate' })).toEqual([])

  const ruling = await as('c').say(id, 'relabel', { answer: '5', rationale: null, ruling: true })
  expect(await now(id)).toMatchObject({ state: 'in', answer: '5', reviewers: ['a', 'b', 'c'] })
  expect((await as('c').queue('disputes')).ids).toEqual([])
  await as('c').say(id, 'undo', { undoes: ruling })
  expect((await now(id)).state).toBe('held')
})

test('a party rules on its own dispute only while nobody else could', async () => {
  const { dataset, ids, as, now } = await team(3)
  const [first, second, other] = ids
  for (const id of [first, second]) {
    await as('a').say(id, 'accept')
    await as('b').say(id, 'reject')
  }
  expect((await as('a').queue('disputes')).ids).toEqual([first, second])
  await as('a').say(first, 'accept', { ruling: true })
  expect((await now(first)).state).toBe('in')

  const visit = await as('c').say(other, 'accept')
  await expect(as('a').say(second, 'accept', { ruling: true })).rejects.toThrow(/a party/)
  expect((await now(second)).state).toBe('held')
  expect((await as('a').queue('disputes')).ids).toEqual([])
  const waiting = async (name) => (await as(name).api.teamQueues({ dataset })).disputes
  expect([await waiting('a'), await waiting('c')]).toEqual([0, 1])

  await wb.db.review.update({ where: { id: visit }, data: { createdAt: new Date(0) } })
  expect(await waiting('a')).toBe(1)
})

test('a flag is no verdict, keeps its note and boxes, and anyone can clear it', async () => {
  const { ids, as, now, image } = await team(1)
  const [id] = ids
  const box = { image, left: 1, top: 2, right: 30, bottom: 40 }
  await as('a').say(id, 'reject')
  const flag = await as('a').say(id, 'flag', { note: 'Odd axis', regions: [box] })
  expect(await now(id)).toMatchObject({ state: 'out', decision: 'reject', flags: ['flagged'] })
  expect((await as('b').sample(id)).reviews[1]).toMatchObject({ note: 'Odd axis', regions: [box] })
  await as('b').say(id, 'undo', { undoes: flag })
  expect(await now(id)).toMatchObject({ state: 'out', flags: [], reviewers: ['a'] })

  const regions = [{ ...box, image: '0'.repeat(64) }]
  await expect(as('a').say(id, 'accept', { regions })).rejects.toThrow(/does not have/)
  await expect(as('b').say(id, 'accept', {}, 'a')).rejects.toThrow(/given as a/)
})

test('blind, nothing gives the answer away until that reviewer has committed their own', async () => {
  const { ids, as, now, attempts } = await team(2, { blind: true })
  const [id, sibling] = ids
  const attemptId = attempts.get(id).id
  const [a, b] = [as('a'), as('b')]
  const sentTo = async (who, id) =>
    JSON.stringify([await who.sample(id), await who.api.lineage({ id })])
  const leak = new RegExp(`"${SECRET}"|accepted|"reject"`)

  expect(await sentTo(a, id)).not.toMatch(leak)
  await expect(a.api.trace({ attemptId })).rejects.toThrow(/blind/)
  await expect(a.say(id, 'accept')).rejects.toThrow(/blind/)
  await a.say(id, 'undo', { undoes: await a.say(id, 'bad-question') })
  await expect(a.say(id, 'blind-answer', { answer: '3 +' })).rejects.toThrow(/does not fit/)
  expect(await sentTo(a, id)).not.toMatch(leak)

  const committed = await a.say(id, 'blind-answer', { answer: '14/2' })
  await a.say(id, 'blind-answer', { answer: SECRET })
  await expect(a.say(id, 'undo', { undoes: committed })).rejects.toThrow(/final/)
  expect(await now(id)).toMatchObject({ decision: null, reviewers: [] })
  const revealed = await a.sample(id)
  expect(revealed.attempt.answer).toBe(SECRET)
  expect(revealed.reviews.filter((r) => r.decision === 'blind-answer')).toMatchObject([
    { answer: '7' },
  ])
  expect(await a.api.trace({ attemptId })).toHaveLength(1)
  expect((await a.api.lineage({ id })).samples.map(({ standing }) => !standing)).toEqual([
    false,
    true,
  ])

  await a.say(id, 'reject')
  expect(await sentTo(b, id)).not.toMatch(leak)
  expect((await a.sample(sibling)).blind).toBe(true)
})
