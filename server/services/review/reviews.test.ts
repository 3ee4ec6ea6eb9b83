import { randomUUID } from 'node:crypto'
import { afterAll, expect, test } from 'vitest'
import { addSeeds } from '@/test/seeds'
import { temporaryWorkbench } from '@/test/workbench'
import { submitReview, submitReviews } from './reviews'

const wb = await temporaryWorkbench()
afterAll(wb.close)
await addSeeds(wb, 'reviews', 1)
const { id: seedId, datasetId } = await wb.db.seed.findFirstOrThrow()

async function sampleWith(verdict, answer) {
  const { id, attempts } = await wb.db.sample.create({
    data: {
      ...{ datasetId, seedId, key: randomUUID(), question: 'Which?' },
      contract: { kind: 'choice', choices: ['13', '42'] },
      attempts: {
        create: { origin: 'native', verdict, answer, rationale: answer && `So ${answer}.` },
      },
    },
    include: { attempts: true },
  })
  return {
    attemptId: attempts[0].id,
    review: (request) =>
      submitReview(wb, {
        id: randomUUID(),
        attemptId: attempts[0].id,
        shownDoubts: [],
        ...request,
      }),
    now: () => wb.db.sample.findUnique({ where: { id }, include: { reviews: true } }),
  }
}

test('a review sent many times at once counts once, and stores the answer that was shown', async () => {
  const { review, now } = await sampleWith('rejected', 'B')
  const request = { id: randomUUID(), decision: 'accept' }
  await Promise.all([1, 2, 3, 4].map(() => review(request)))
  expect(await now()).toMatchObject({ state: 'in', overridden: true, reviews: [{ answer: 'B' }] })
})

test('an undo is another row, and a late repeat of the undone review changes nothing', async () => {
  const { review, now } = await sampleWith('accepted', 'B')
  const reject = { id: randomUUID(), decision: 'reject', errorType: 'VG' }
  expect((await review(reject)).state).toBe('out')
  await review({ decision: 'undo', undoes: reject.id })
  await review(reject)
  expect(await now()).toMatchObject({ state: 'in', decision: null, reviews: [{}, {}] })
  await expect(review({ decision: 'undo', undoes: randomUUID() })).rejects.toThrow(/no such review/)
})

test('accept is refused where there is no answer', async () => {
  const { review, now } = await sampleWith('failed', null)
  await expect(review({ decision: 'accept' })).rejects.toThrow(/no answer/)
  expect((await now()).reviews).toEqual([])
})

test('a relabel must fit the contract, and takes only a rationale that reaches it', async () => {
  const { review, now } = await sampleWith('accepted', 'B')
  const relabel = (answer, rationale = null) => review({ decision: 'relabel', answer, rationale })
  await expect(relabel('99')).rejects.toThrow(/does not fit/)
  await expect(relabel('A', 'Multiply them. The answer is B.')).rejects.toThrow(
    /must reach the label/,
  )
  await relabel('13')
  expect(await now()).toMatchObject({ state: 'in', answer: 'A', rationale: null, overridden: true })
  await relabel('A', 'Add them. The answer is 13.')
  expect((await now()).rationale).toBe('Add them. The answer is 13.')
})

test('in bulk, a refused request does not stop the others, and a repeat adds nothing', async () => {
  const samples = [await sampleWith('failed', null), await sampleWith('rejected', 'B')]
  const requests = samples.map(({ attemptId }) => ({
    id: randomUUID(),
    attemptId,
    decision: 'accept',
    shownDoubts: [],
  }))
  for (const repeated of [requests, [...requests, requests[1]]]) {
    const outcomes = await submitReviews(wb, 'second', repeated)
    expect(outcomes[0].refusal).toMatch(/no answer/)
    expect(outcomes.at(-1)).toMatchObject({ refusal: null, state: 'in' })
  }
  expect((await samples[1].now()).reviews).toMatchObject([{ reviewer: 'second' }])
})
