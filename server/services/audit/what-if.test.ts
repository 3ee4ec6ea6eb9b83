import { afterAll, beforeAll, expect, it } from 'vitest'
import { goalSchema } from '@/core/audit/audit'
import { gateSchema } from '@/core/audit/gate'
import { summariseAttempt } from '@/core/attempt'
import { addReview, addSample } from '@/test/stored-samples'
import { lookUpTrace, NUMBER } from '@/test/traces'
import { temporaryWorkbench } from '@/test/workbench'
import { freezeRelease } from '../releases/freeze'
import { rowSetOf, rowsOf } from '../releases/stored'
import { drawFromRelease } from './draw'
import { answerItem, endAudit } from './judge'
import { tryGate } from './what-if'

const dataset = 'gated'
const wb = { ...(await temporaryWorkbench()), reviewer: 'local' }
afterAll(() => wb.close())

async function add(sourceId, trace, topic = 'charts') {
  const events = lookUpTrace(trace)
  return (
    await addSample(wb, dataset, sourceId, [summariseAttempt(events, NUMBER)], { events, topic })
  )[0]
}
const trying = (gate) => tryGate(wb.db, { dataset, gate: gateSchema.parse(gate) })

beforeAll(async () => {
  await add('sure', { verifier: 0.95 })
  await add('fair', { verifier: 0.85 }, 'tables')
  await add('timid', { verifier: 0.7 }, 'tables')
}, 60_000)

it('shows the samples that flip, and notices a new one', async () => {
  expect(await trying({})).toMatchObject({ total: 3, before: 2, after: 2, error: null })
  expect(await trying({ verifierConfidence: 0.9 })).toMatchObject({
    lost: { count: 1, ids: [2] },
    topics: [
      { topic: 'tables', before: 1, after: 0 },
      { topic: 'charts', before: 1, after: 1 },
    ],
  })
  await add('alone', { solvers: [0.9] })
  const { checks } = await trying({})
  expect(checks.filter(({ fails }) => fails > 0)).toMatchObject([
    { check: 'verify', alone: { ids: [3] } },
    { check: 'consensus', alone: { ids: [4] } },
  ])
  expect((await trying({ off: ['consensus'] })).gained.ids).toEqual([4])
})

it('estimates the error only from closed random draws that cover what is let in', async () => {
  await freezeRelease(wb, { dataset })
  const goal = goalSchema.parse({})
  const { id: auditId } = await drawFromRelease(wb, { dataset, release: 'v1', goal })
  for (const { position, sampleId } of await wb.db.auditItem.findMany()) {
    await answerItem(wb, { auditId, position, answer: sampleId === 1 ? '7' : '8' })
  }
  expect((await trying({})).error).toBeNull()
  await endAudit(wb, { auditId, how: 'closed' })
  expect((await trying({})).error).toEqual({
    rate: 0.5,
    upper: expect.closeTo(Math.sqrt(0.95)),
    reviews: 2,
  })
  expect((await trying({ verifierConfidence: 0.9 })).error).toEqual({
    rate: 0,
    upper: expect.closeTo(0.95),
    reviews: 1,
  })
  expect((await trying({ verifierConfidence: 0.7 })).error).toBeNull()
})

it('freezes a release under its own gate, which no review gives way to', async () => {
  await addReview(wb, await add('approved', { verifier: 0.85 }), 'accept')
  await addReview(wb, await add('refused', { solvers: [0.9], verifier: 0.95 }), 'reject')
  const gate = { verifierConfidence: 0.9, off: ['consensus'] }
  const release = await freezeRelease(wb, { dataset, policy: { gate } })
  const kept = []
  for await (const { sourceId } of rowsOf(rowSetOf(wb.db, release))) kept.push(sourceId)
  expect(kept).toEqual(['sure', 'alone', 'approved'])
  expect(release.summary.leftOut).toContainEqual({
    reason: "It does not pass the policy's gate.",
    count: 1,
  })
})
