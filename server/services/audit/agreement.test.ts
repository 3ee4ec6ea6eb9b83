import { randomUUID } from 'node:crypto'
import { afterAll, expect, it } from 'vitest'
import { addSample } from '@/test/stored-samples'
import { temporaryWorkbench } from '@/test/workbench'
import { submitReview } from '../review/reviews'
import { agreementIn } from './agreement'

const wb = await temporaryWorkbench()
afterAll(() => wb.close())

it('compares the verdicts that stand, less rulings, and counts error types', async () => {
  const say = (attemptId, reviewer, decision, more = {}) =>
    submitReview(
      wb,
      { id: randomUUID(), attemptId, decision, shownDoubts: [], errorType: 'VG', ...more },
      reviewer,
    )
  const [right] = await addSample(wb, 'team', 'right')
  const [wrong] = await addSample(wb, 'team', 'wrong', [{ verdict: 'rejected' }], {
    route: 'chart',
  })
  const [split] = await addSample(wb, 'team', 'split', [{}], { route: 'chart' })
  await say(right, 'first', 'reject')
  for (const reviewer of ['first', 'second']) {
    await say(right, reviewer, 'accept')
    await say(wrong, reviewer, 'reject')
  }
  await say(split, 'first', 'accept')
  await say(split, 'second', 'reject', { errorType: 'SA' })
  await say(split, 'third', 'accept', { ruling: true })

  const { amongReviewers, withMachine, errors } = await agreementIn(wb.db, 'team')
  expect(amongReviewers).toEqual({ samples: 3, agreed: 2, alpha: expect.closeTo(4 / 9) })
  expect(withMachine).toMatchObject([
    { reviewer: 'first', agreed: 3, alpha: 1 },
    { reviewer: 'second', agreed: 2 },
  ])
  expect(errors.route).toEqual([{ name: 'chart', counts: { VG: 1, SA: 1 } }])
})
