import fc from 'fast-check'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { greyPng, jsonLines, scratchFolders } from '@/test/source-files'
import { temporaryWorkbench } from '@/test/workbench'
import { importPath } from './import'
import { settleSamples } from '../settle'

const folderWith = scratchFolders()
let wb
beforeAll(async () => {
  wb = await temporaryWorkbench()
})
afterAll(() => wb.close())

const answer = fc.constantFrom('7', '7.0', '8', 'I cannot tell', null)
const attempt = fc.record({
  attemptKey: fc.constantFrom('a', 'b', 'c'),
  verdict: fc.constantFrom('accepted', 'accepted', 'rejected', 'failed', 'pending'),
  answer,
  rationale: fc.constantFrom('Counted.', 'Added \0 up.', null),
  confidence: fc.constantFrom(0.9, null),
  checks: fc.constantFrom({}, { verify: 'fail', schema: 'unavailable', evidence: 'pass' }),
  secondLook: fc.constantFrom([], ['spelling-only']),
  simulated: fc.boolean(),
  events: fc.constant([]),
})
const rollout = fc.record({
  key: fc.constantFrom('x', 'y'),
  model: fc.constant('student'),
  answers: fc.array(fc.constantFrom('7', '8', ''), { maxLength: 4 }),
})
// Few ids, so that some rows add to a sample that an earlier one made.
const line = fc
  .record({
    id: fc.integer({ min: 1, max: 150 }),
    supplied: answer,
    evolved: fc.boolean(),
    image: fc.constantFrom('here.png', 'here.png', 'gone.png'),
    attempts: fc.array(attempt, { minLength: 1, maxLength: 3 }),
    rollouts: fc.array(rollout, { maxLength: 3 }),
  })
  .map(({ id, supplied, evolved, image, attempts: [first, ...others], rollouts }) => ({
    ...first,
    sourceId: `${id}`,
    question: 'How many?',
    images: [image],
    seed: { answer: id % 2 ? supplied : null, ...(evolved && { question: 'Any?' }) },
    contract: { kind: 'number' },
    otherAttempts: others.map((other, place) => ({ ...other, attempt: place + 2 })),
    rollouts,
  }))

it('leaves each sample as settling it from the database would', async () => {
  const lines = fc.sample(line, { seed: 7, numRuns: 600 })
  const files = { 'traces.jsonl': jsonLines(...lines), 'here.png': await greyPng(10) }
  const result = await importPath(wb, { dataset: 'any', path: `${folderWith(files)}/traces.jsonl` })
  expect(result.skipped).toEqual([])

  const read = () => wb.db.sample.findMany({ orderBy: { id: 'asc' } })
  const imported = await read()
  expect(new Set(imported.map(({ state }) => state))).toEqual(new Set(['in', 'held', 'out']))
  expect(imported.length).toBeLessThan(550)
  const ids = imported.map(({ id }) => id)
  await wb.db.$transaction((tx) => settleSamples(tx, ids))
  expect(imported).toEqual(await read())
})
