import path from 'node:path'
import { afterAll, expect, it } from 'vitest'
import { exportDataset } from '@/server/services/export/export'
import { importPath } from '@/server/services/import/import'
import { settleSamples } from '@/server/services/settle'
import { greyPng, htvFiles, htvTrace, readLines, scratchFolders } from '@/test/source-files'
import { solverRun, toolStep, verifierRun } from '@/test/source-files'
import { addReview } from '@/test/stored-samples'
import { temporaryWorkbench } from '@/test/workbench'

const folderWith = scratchFolders()
const wb = await temporaryWorkbench()
afterAll(() => wb.close())

const failing = (...names) => ({
  accepted: false,
  candidate_verifiers: { solver_primary: verifierRun() },
  deterministic_checks: { items: names.map((name) => ({ name, passed: false, details: '' })) },
})
const saying = (...answers) => ({
  solver_primary: solverRun(answers[0]),
  solver_secondary: solverRun(answers[1]),
})
const verifierSays = (raw_model_text, issues = []) => ({
  candidate_verifiers: {
    solver_primary: verifierRun(issues, [{ action: 'final', raw_model_text }]),
  },
})
const inspection = toolStep(
  'inspect_image',
  { image_path: 'images/a.png' },
  { width: 200, height: 100 },
  { automatic: true },
)
const notFound = { ...inspection, tool_result: { ok: false, summary: 'No such file.' } }
const backfilled = solverRun('7', {
  steps: [inspection],
  evidence: [{ source: 'inspect_image', content: 'inspect_image ran' }],
})
const citing = solverRun('7', { evidence: [{ source: 'figure', content: 'Seven bars.' }] })
const spelt = { ...failing('solver_consensus'), ...saying('0.5', '1/2') }

/** A task, its trace, and the flag that it earns. */
const cases = {
  spelt: [{}, spelt, 'spelling-only'],
  lettered: [
    { choices: ['May', 'June'] },
    { ...failing('solver_primary_choice_membership', 'verifier_pass'), ...saying('B', 'B') },
    'spelling-only',
  ],
  split: [{}, { ...spelt, ...saying('0.5', '1/3') }],
  refuted: [{}, { ...spelt, ...verifierSays('{"a": 1}', ['It is a third.']) }],
  asserted: [{}, { ...spelt, ...failing('solver_consensus', 'solver_primary_assertion_1') }],
  prose: [{}, verifierSays('This is wrong and remains unverified.'), 'guessed-verdict'],
  fenced: [{}, verifierSays('```json\n{"final": {"pass_verification": true}}\n```')],
  backfilled: [
    {},
    { solver_primary: backfilled, solver_secondary: backfilled },
    'automatic-evidence',
  ],
  cited: [{}, { solver_primary: backfilled, solver_secondary: citing }],
  absent: [{}, { solver_primary: solverRun('7', { steps: [notFound] }) }, 'image-not-shown'],
  fifth: [{ images: Array(5).fill('images/a.png') }, {}, 'image-not-shown'],
  misnamed: [{ images: ['images/a.bmp'] }, {}, 'image-not-shown'],
}

const sampleOf = (sourceId) =>
  wb.db.sample.findFirst({ where: { dataset: { name: 'run' }, seed: { sourceId } } })

async function exportedFlags(dataset: string) {
  const out = path.join(wb.env.home, dataset)
  await exportDataset(wb, { dataset, format: 'traces', out })
  const flags = readLines(out, 'traces.jsonl').map((line) => [line.sourceId, line.flags])
  return { out, flags: Object.fromEntries(flags) }
}

it('flags imported verdicts that their traces do not bear out, also after a round trip', async () => {
  const traces = Object.entries(cases).map(([sample_id, [task, parts]]) =>
    htvTrace({ sample_id, ...task }, parts),
  )
  const run = folderWith({ ...(await htvFiles(...traces)), 'images/a.bmp': await greyPng(20) })
  await importPath(wb, { path: run, dataset: 'run' })
  const { out, flags } = await exportedFlags('run')
  expect(flags).toEqual(
    Object.fromEntries(Object.entries(cases).map(([id, parts]) => [id, parts.slice(2)])),
  )
  await importPath(wb, { path: out, dataset: 'copy' })
  expect((await exportedFlags('copy')).flags).toEqual(flags)
})

it('holds a flagged acceptance until someone reviews or re-runs it', async () => {
  const [prose, fifth] = [await sampleOf('prose'), await sampleOf('fifth')]
  expect([prose.state, fifth.state]).toEqual(['held', 'held'])
  await addReview(wb, prose.currentAttemptId, 'accept', { shownDoubts: prose.doubts })
  const data = { sampleId: fifth.id, origin: 'native', verdict: 'accepted', answer: '7' }
  await wb.db.attempt.create({ data })
  await wb.db.$transaction((tx) => settleSamples(tx, [fifth.id]))
  expect([(await sampleOf('prose')).state, (await sampleOf('fifth')).state]).toEqual(['in', 'in'])
})
