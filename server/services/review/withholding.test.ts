import { afterAll, expect, test } from 'vitest'
import { configurationSchema } from '@/core/calibration/report'
import { appRouter } from '@/server/trpc/router'
import { addSample } from '@/test/stored-samples'
import { temporaryWorkbench } from '@/test/workbench'

const wb = await temporaryWorkbench()
afterAll(wb.close)

const SECRET = '86753'
const dataset = 'blind'
const as = (role) => appRouter.createCaller({ ...wb, reviewer: role, role })
const admin = as('admin')

test('outside the review screen, no procedure gives a reviewer the answers of a blind dataset', async () => {
  const attempt = { answer: SECRET, reason: `It is ${SECRET}.` }
  const add = (sourceId, more = {}) =>
    addSample(wb, dataset, sourceId, [{ ...attempt, ...more }], {
      seed: { question: `How many ${sourceId} are there?`, answer: SECRET },
    })
  await add('apples')
  await admin.releases.freeze({ dataset, name: 'v1', policy: {} })
  const { id: seedId, datasetId } = await wb.db.seed.findFirst()
  const { id } = await wb.db.run.create({ data: { datasetId, mode: 'verify', settings: {} } })
  await add('triangles with a shaded corner', { runId: id })
  await add('circles', { verdict: 'rejected', checks: { verify: 'fail' } })
  await admin.releases.freeze({ dataset, name: 'v2', policy: {} })
  const result = { answer: '1', accepted: true, right: false, calls: 1, tokens: 1, cost: 0, ms: 1 }
  const trial = { runId: id, seedId, kind: 'trial', state: 'done', result }
  await wb.db.task.createMany({
    data: configurationSchema.options.map((variant) => ({ ...trial, variant })),
  })
  const { id: auditId } = await admin.audits.drawRejects({ dataset, size: 1 })
  await admin.audits.answer({ auditId, position: 0, answer: '2' })

  const { runs, releases, audits, samples, datasets, exports } = as('reviewer')
  const asked = {
    samples: () => samples.page({ dataset, filter: {} }),
    seeds: () => datasets.seeds({ dataset }),
    run: () => runs.samples({ id }),
    calibration: () => runs.calibration({ id }),
    comparison: () => releases.compare({ dataset, from: 'v1', to: 'v2' }),
    audit: () => audits.progress({ dataset, auditId, task: 'rule' }),
  }
  for (const blind of [false, true]) {
    await admin.review.savePolicy({ dataset, policy: { blind } })
    for (const [name, ask] of Object.entries(asked))
      expect(JSON.stringify(await ask()).includes(SECRET), name).toBe(!blind)
  }
  const request = { format: 'csv', selection: { dataset, filter: {} }, includeSimulated: true }
  await expect(exports.export(request)).rejects.toThrow('Only an admin')
  expect((await admin.audits.progress({ dataset, auditId, task: 'rule' })).item.dispute.label).toBe(
    SECRET,
  )
})
