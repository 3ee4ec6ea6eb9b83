import { afterAll, expect, it } from 'vitest'
import { addReview, addSample } from '@/test/stored-samples'
import { lookUpTrace } from '@/test/traces'
import { temporaryWorkbench } from '@/test/workbench'
import { signsIn } from '@/core/audit/signs'
import { likelyErrors, suspectsIn } from './suspects'

const wb = await temporaryWorkbench()
afterAll(() => wb.close())

it('says why each sample is queued, and keeps its signs once it is relabelled', async () => {
  const events = lookUpTrace()
  const [wrong] = await addSample(wb, 'd', 'wrong', [{}], {
    events,
    seed: { answer: '8' },
    rolloutSets: { create: { key: 'k', model: 'student', answers: ['8', '8'] } },
  })
  const [right] = await addSample(wb, 'd', 'right', [{}], { events })
  await addSample(wb, 'd', 'rejected', [{ verdict: 'rejected' }], { events })
  const { batch } = await likelyErrors(wb.db, 'd')
  expect(batch.toSorted((a, b) => b.chance - a.chance)).toMatchObject([
    { id: 1, signs: ['conflict', 'unreached'] },
    { id: 2, signs: [] },
  ])

  await addReview(wb, wrong, 'relabel', { answer: '8' })
  await addReview(wb, right, 'accept')
  const mended = (await suspectsIn(wb.db, 'd')).find(({ isWrong }) => isWrong)
  expect(signsIn(mended.pattern)).toEqual(['conflict', 'unreached'])
  expect(await likelyErrors(wb.db, 'd')).toEqual({
    batch: [],
    curve: [0, 1, 1].map((found, reviews) => ({ reviews, found })),
    random: { reviews: 2, wrong: 1 },
  })
})
