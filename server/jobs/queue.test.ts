import { runTaskList } from 'graphile-worker'
import { afterAll, expect, test } from 'vitest'
import { temporaryWorkbench } from '@/test/workbench'
import { enqueue, identifierOf, queuePool } from './queue'

const wb = await temporaryWorkbench()
afterAll(() => wb.close())

test("a small run finds its job without reading past a large run's", async () => {
  const ids = Array.from({ length: 3000 }, (_, id) => id + 1)
  await enqueue(wb.db, 1, 'attempt', ids)
  await enqueue(wb.db, 2, 'attempt', [9999])
  await wb.pool.query('ANALYZE graphile_worker._private_jobs')

  const asked = []
  const watched = {
    connect: (listen) => wb.pool.connect(listen),
    query: (config) => (asked.push(config), wb.pool.query(config)),
  }
  let workers
  const done = await new Promise((resolve, reject) => {
    const pool = queuePool(watched, async () => true, reject)
    const options = { noPreparedStatements: true, noHandleSignals: true }
    workers = runTaskList(options, { [identifierOf(2)]: resolve }, pool)
  })
  await workers.gracefulShutdown()
  expect(done).toEqual({ kind: 'attempt', id: 9999 })

  const { text, values } = asked.find(({ text }) => text.includes('skip locked'))
  const { rows } = await wb.pool.query(`EXPLAIN ANALYZE ${text}`, values)
  const plan = rows.map((row) => row['QUERY PLAN']).join('\n')
  expect(plan).toContain('jobs_by_run')
  expect(plan).not.toMatch(/Rows Removed|Sort/)
})
