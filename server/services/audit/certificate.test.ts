import { afterAll, beforeAll, expect, it } from 'vitest'
import { drawPlaces, goalSchema, resultOf } from '@/core/audit/audit'
import { cardOf } from '@/core/release/card'
import { scratchFolders } from '@/test/source-files'
import { addReview, addSample } from '@/test/stored-samples'
import { temporaryWorkbench } from '@/test/workbench'
import { exportDataset } from '../export/export'
import { freezeRelease } from '../releases/freeze'
import { findRelease } from '../releases/stored'
import { drawFromRejects, drawFromRelease, planRelease } from './draw'
import { answerItem, endAudit, ruleOnItem } from './judge'
import { auditProgress } from './progress'

const dataset = 'audited'
const folderWith = scratchFolders()
const goal = goalSchema.parse({ target: 0.5, expected: 0 })
const wb = { ...(await temporaryWorkbench()), reviewer: 'first' }
const second = { ...wb, reviewer: 'second' }
afterAll(() => wb.close())

beforeAll(async () => {
  for (let at = 0; at < 20; at++) {
    await addSample(wb, dataset, `s${at}`, [{}], { topic: at < 10 ? 'early' : 'late' })
  }
  for (const [name, left] of [['early', 'late'], ['late', 'early'], ['all']]) {
    await freezeRelease(wb, { dataset, name, policy: { excludeTopics: left ? [left] : [] } })
  }
}, 120_000)

const draw = (release) => drawFromRelease(wb, { dataset, release, goal })
const progress = (auditId, task = 'answer') => auditProgress(wb, { dataset, auditId, task })
const itemsOf = (auditId) =>
  wb.db.auditItem.findMany({ where: { auditId }, orderBy: { position: 'asc' } })

it('certifies from a recorded draw, answered blind and adjudicated', async () => {
  const { id: auditId, seed, size } = await draw('early')
  const samples = await wb.db.sample.findMany({ orderBy: { id: 'asc' } })
  expect((await itemsOf(auditId)).map(({ sampleId }) => sampleId)).toEqual(
    drawPlaces(seed, 10, 6).map((place) => samples[place].id),
  )
  await expect(draw('early')).rejects.toThrow('still open')
  const { item } = await progress(auditId)
  expect(Object.keys(item).join()).toBe('position,question,choices,contract,images,dispute')
  expect(item.dispute).toBeNull()

  const first = { auditId, position: 0 }
  await expect(ruleOnItem(wb, { ...first, isRight: true })).rejects.toThrow('blind answer first')
  await answerItem(wb, { ...first, answer: '8' })
  await answerItem(wb, { ...first, answer: '8' })
  await expect(answerItem(wb, { ...first, answer: '7' })).rejects.toThrow('already answered')
  expect((await progress(auditId, 'rule')).item.dispute).toMatchObject({ label: '7', answer: '8' })
  await ruleOnItem(wb, { ...first, isRight: true })
  for (let position = 1; position < size; position++) {
    await answerItem(second, { auditId, position, answer: '14/2' })
  }
  await endAudit(wb, { auditId, how: 'closed' })
  await expect(endAudit(wb, { auditId, how: 'abandoned' })).rejects.toThrow('cannot change')

  const card = cardOf(await findRelease(wb.db, dataset, 'early'))
  expect(card).toContain(
    'Certified: at most 45.93% of these 10 labels are wrong, at 95% confidence',
  )
  expect(card).toContain('whose own answer had differed: 1')
  expect(card).toContain('Adjudicated verdicts are right')
})

it('counts skipped and mended rows as errors, and rejects a wrong label', async () => {
  const { id: auditId, plan } = await draw('late')
  expect(plan.earlier).toEqual([])
  const [mended, wrong] = await itemsOf(auditId)
  await addReview(wb, mended.attemptId, 'relabel', { answer: '8' })
  for (const position of [0, 1]) {
    await answerItem(wb, { auditId, position, answer: '8' })
    await ruleOnItem(second, { auditId, position, isRight: false })
  }
  await answerItem(wb, { auditId, position: 2, answer: null })
  await answerItem(wb, { auditId, position: 3, answer: '7' })
  const audit = await endAudit(wb, { auditId, how: 'closed' })
  expect(resultOf(audit)).toMatchObject({ errors: 5, passed: false })
  const now = ({ sampleId: id }) => wb.db.sample.findUnique({ where: { id } })
  expect(await now(mended)).toMatchObject({ state: 'in', answer: '8' })
  expect(await now(wrong)).toMatchObject({ state: 'out', decision: 'reject' })
})

it('shares one allowance among overlapping releases, abandoned audits included', async () => {
  await expect(draw('all')).rejects.toThrow('spent a risk of 5%')
  const { id: auditId, plan } = await draw('early')
  expect(plan.risk).toBeCloseTo(0.0125)
  await endAudit(wb, { auditId, how: 'abandoned' })
  const next = await planRelease(wb.db, { dataset, release: 'early', goal })
  expect(next.plan.risk).toBeCloseTo(0.00625)
  expect(cardOf(next.release)).toContain('Abandoned, so it certifies nothing.')
})

it('keeps a label wrong that an earlier audit ruled wrong, however often it is drawn', async () => {
  const whole = { dataset, release: 'late', goal: goalSchema.parse({}) }
  const { id: auditId, size } = await drawFromRelease(wb, whole)
  expect([size, (await progress(auditId)).counts.wrong]).toEqual([10, 2])
  for (const { position, isRight } of await itemsOf(auditId))
    if (isRight === null) await answerItem(wb, { auditId, position, answer: '7' })
  const audit = await endAudit(wb, { auditId, how: 'closed' })
  expect(resultOf(audit)).toEqual({ errors: 2, upper: 0.2, passed: false })

  const out = folderWith()
  const { notes } = await exportDataset(wb, { dataset, release: 'late', format: 'trl', out })
  expect(notes[0]).toMatch(/rejected or relabelled after the freeze.*: 2\./)
})

it('estimates the right answers that each check throws away', async () => {
  for (const [at, check] of ['verify', 'verify', 'verify', 'verify', 'program'].entries()) {
    await addSample(wb, dataset, `r${at}`, [{ verdict: 'rejected', checks: { [check]: 'fail' } }])
  }
  const { id: auditId } = await drawFromRejects(wb, { dataset, size: 100 })
  const [right, wrong] = (await itemsOf(auditId)).filter((i) => i.row.failedChecks[0] === 'verify')
  await answerItem(wb, { auditId, position: right.position, answer: '7' })
  await answerItem(wb, { auditId, position: wrong.position, answer: '9' })
  await ruleOnItem(wb, { auditId, position: wrong.position, isRight: false })
  // Or a policy with a looser gate would let it in.
  expect(await wb.db.sample.findUnique({ where: { id: wrong.sampleId } })).toMatchObject({
    decision: 'reject',
  })
  expect((await progress(auditId)).losses).toEqual(
    expect.arrayContaining([
      {
        check: 'verify',
        stopped: 4,
        answered: 2,
        right: 1,
        lost: { estimate: 2, low: 1, high: 3 },
      },
      { check: 'program', stopped: 1, answered: 0, right: 0, lost: null },
    ]),
  )
})
