import { afterAll, beforeEach, expect, test } from 'vitest'
import { startWorker } from '@/server/jobs/worker'
import { judged, solved, soundScript, verified } from '@/test/replies'
import { scriptedEndpoint } from '@/test/scripted-endpoint'
import { addSeeds } from '@/test/seeds'
import { temporaryWorkbench } from '@/test/workbench'
import { launchRun } from './launch'
import { rerunSample, rerunSelection } from './rerun'
import { editQuestion } from '../review/edit-question'
import { followRun } from './run-progress'
import { cancelRun, finishCancels, resumeRun, unfinishedRuns } from './runs'
import { packTrace, unpackTrace } from '../traces'

const model = await scriptedEndpoint()
const wb = await temporaryWorkbench({ baseUrl: model.baseUrl, model: 'scripted' })
const worker = startWorker(wb)
afterAll(async () => {
  await worker.stop()
  model.close()
  await wb.close()
})
beforeEach(() => void (model.script = soundScript()))

const endpoint = 'environment'

/** The roles that a run called, once it is over. */
async function rolesOf(start) {
  model.asked = []
  await followRun(wb, (await start()).id, new AbortController().signal)
  return model.asked.map(({ role }) => role).sort()
}

const samplesOf = (name) =>
  wb.db.sample.findMany({
    where: { dataset: { name } },
    include: { attempts: { orderBy: { id: 'asc' } } },
    orderBy: { id: 'asc' },
  })

async function verify(dataset, count, settings = {}) {
  await addSeeds(wb, dataset, count)
  await rolesOf(() => launchRun(wb, { dataset, mode: 'verify', endpoint, ...settings }))
  return samplesOf(dataset)
}

test('a re-run from a stage pays only for that stage and the later ones', async () => {
  const [{ id: sampleId }] = await verify('stages', 1)
  const rerun = (request) => rolesOf(() => rerunSample(wb, { sampleId, endpoint, ...request }))
  const now = async () => (await samplesOf('stages'))[0]

  model.script.solver = solved('41')
  model.script.verifier = verified({ confidence: 0.85 })
  expect(await rerun({ from: 'verifier' })).toEqual(['reader', 'verifier'])
  expect(await now()).toMatchObject({ state: 'in', answer: '42', confidence: 0.85 })

  expect(await rerun({ from: 'gate', thresholds: { verifierConfidence: 0.95 } })).toEqual([])
  expect(await now()).toMatchObject({ verdict: 'rejected', failedChecks: ['verify'] })

  // A reply to another prompt is no reply to this one.
  const where = { attemptId: (await now()).currentAttemptId }
  const events = unpackTrace((await wb.db.trace.findUnique({ where })).body)
  events.find(({ role }) => role === 'verifier').sent[0].parts[0].text = 'An older prompt.'
  await wb.db.trace.update({ where, data: { body: packTrace(events) } })
  expect(await rerun({ from: 'gate' })).toEqual(['verifier'])
  expect((await now()).verdict).toBe('rejected')
})

test('a selection is verified anew in one run, under the gate that it had', async () => {
  const dataset = 'selection'
  const [, ...chosen] = await verify(dataset, 3, { thresholds: { solverConfidence: 0.95 } })
  const selection = { dataset, filter: { ids: chosen.map(({ id }) => id) } }
  await rolesOf(() => rerunSelection(wb, { selection, endpoint }))
  const after = await samplesOf(dataset)
  expect(after.map(({ attempts }) => attempts.map(({ verdict }) => verdict))).toEqual([
    ['rejected'],
    ['rejected', 'rejected'],
    ['rejected', 'rejected'],
  ])
  expect(after[1].runId).toBe(after[2].runId)
  await expect(
    rerunSelection(wb, { selection: { dataset, filter: { state: 'in' } }, endpoint }),
  ).rejects.toThrow(/No sample/)
})

test('an edited question is a child sample, verified on its own words, and made once', async () => {
  const [parent] = await verify('edits', 1)
  const edit = (question) =>
    editQuestion({ ...wb, reviewer: 'a' }, { sampleId: parent.id, endpoint, question, choices: [] })
  const question = 'How many unit squares tile it?'
  await rolesOf(async () => {
    const { id } = await edit(question)
    return { id: (await wb.db.attempt.findFirst({ where: { sampleId: id } })).runId }
  })
  expect(model.asked.find(({ role }) => role === 'solver').text).toContain(question)
  const [unchanged, child] = await samplesOf('edits')
  expect(unchanged).toEqual(parent)
  expect(child).toMatchObject({ parentId: parent.id, question, state: 'in', answer: '42' })
  await expect(edit(` ${question}\n`)).rejects.toThrow(`Sample ${child.id} asks this`)
  await expect(edit(parent.question)).rejects.toThrow(/as it was/)
})

test('an edit must be grounded and need its image, but need not be harder', async () => {
  const [{ id: sampleId }] = await verify('gated-edits', 1)
  async function edit(question, script) {
    model.script = { ...soundScript(), ...script }
    const request = { sampleId, endpoint, question, choices: [] }
    const where = { id: (await editQuestion({ ...wb, reviewer: 'a' }, request)).id }
    const { runId } = await wb.db.attempt.findFirst({ where: { sampleId: where.id } })
    await followRun(wb, runId, new AbortController().signal)
    return wb.db.sample.findUnique({ where })
  }
  const fail = { reason: 'No.', pass: false }
  const easier = await edit('How many?', { judge: judged({ harder: fail }) })
  expect(easier).toMatchObject({ state: 'in', failedChecks: [] })
  expect(
    await rolesOf(() => rerunSample(wb, { sampleId: easier.id, endpoint, from: 'gate' })),
  ).toEqual([])
  expect(await edit('How many cats?', { judge: judged({ grounded: fail }) })).toMatchObject({
    state: 'out',
    answer: null,
    failedChecks: ['grounded'],
  })
  expect(await edit('What is 6 times 7?', { probe: { answer: '42' } })).toMatchObject({
    state: 'out',
    failedChecks: ['needs-image'],
  })
})

/** The workbench of a process that is killed after this many transactions. */
function killedAfter(count) {
  const $transaction = (work) =>
    count-- > 0 ? wb.db.$transaction(work) : Promise.reject(new Error('killed'))
  const get = (db, name) => (name === '$transaction' ? $transaction : db[name])
  return { ...wb, db: new Proxy(wb.db, { get }) }
}

test('a bulk re-run that broke off is queued whole by resume, and so is a cancel finished', async () => {
  const dataset = 'broken-off'
  const [{ datasetId, seedId, question, contract }] = await verify(dataset, 1)
  const shared = { datasetId, seedId, question, contract }
  await wb.db.sample.createMany({
    data: Array.from({ length: 119 }, (_, n) => ({ ...shared, key: `${n}` })),
  })
  const request = { selection: { dataset, filter: {} }, endpoint }
  await expect(rerunSelection(killedAfter(2), request)).rejects.toThrow('killed')
  const [runId] = await unfinishedRuns(wb, dataset)
  const pending = () => wb.db.attempt.count({ where: { runId, verdict: 'pending' } })
  expect(await pending()).toBe(100)

  model.script.solver = () => new Promise(() => {})
  await Promise.all([resumeRun(wb, runId), resumeRun(wb, runId)])
  expect(await pending()).toBe(120)

  await expect(cancelRun(killedAfter(0), runId)).rejects.toThrow('killed')
  await finishCancels(wb, new AbortController().signal)
  expect(await pending()).toBe(0)
})

test('a re-run of a selection keeps its budget', async () => {
  await verify('budgeted', 2)
  const request = { selection: { dataset: 'budgeted', filter: {} }, endpoint }
  await expect(rerunSelection(wb, { ...request, budget: { maxCost: 1 } })).rejects.toThrow('prices')
  const { id } = await rerunSelection(wb, { ...request, budget: { maxCalls: 3 } })
  expect(await wb.db.run.findUnique({ where: { id } })).toMatchObject({ maxCalls: 3 })
})
