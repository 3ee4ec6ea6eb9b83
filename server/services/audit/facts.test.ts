import { afterAll, expect, it } from 'vitest'
import { addReview, addSample } from '@/test/stored-samples'
import { lookUpTrace } from '@/test/traces'
import { temporaryWorkbench } from '@/test/workbench'
import { factsOf } from './facts'

// On a shared server, other tests' open transactions would have more samples read again.
const wb = await temporaryWorkbench({ databaseUrl: undefined })
afterAll(() => wb.close())

/** Another client has nothing in memory, as after a start. */
async function afterStart() {
  const table = await factsOf(wb.db.$extends({}), 'd')
  return table
    .tally()
    .map(([{ topic, reviewed }, count]) => `${count} ${topic} ${reviewed?.isWrong}`)
    .sort()
}

it('stores the facts, reads only changes after a start, and trusts none that were restored', async () => {
  const [first] = await addSample(wb, 'd', 'one', [{}], { events: lookUpTrace() })
  await factsOf(wb.db, 'd')
  await wb.db.$executeRaw`
    WITH attempts AS (
      INSERT INTO "Attempt" (id, "sampleId", origin, verdict, digest)
      SELECT n, n, origin, verdict, digest FROM "Attempt", generate_series(2, 5000) n)
    INSERT INTO "Sample" (id, "datasetId", "seedId", key, question, contract, verdict, "currentAttemptId")
    SELECT n, "datasetId", "seedId", n::text, question, contract, verdict, n
    FROM "Sample", generate_series(2, 5000) n`
  expect(await afterStart()).toEqual(['5000 unstated undefined'])

  // No import does this. It shows which samples are read again.
  await wb.db.seed.updateMany({ data: { extra: { topic: 'read again' } } })
  await addReview(wb, first, 'reject')
  expect(await afterStart()).toEqual(['1 read again true', '4999 unstated undefined'])

  await wb.db.$executeRaw`UPDATE "AuditFacts" SET mark = mark`
  expect(await afterStart()).toEqual(['1 read again true', '4999 read again undefined'])
})
