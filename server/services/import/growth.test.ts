import { afterAll, expect, it } from 'vitest'
import { temporaryWorkbench } from '@/test/workbench'
import { importSeeds } from './import'

// Its one session has the counts at once.
const wb = await temporaryWorkbench({ databaseUrl: undefined })
afterAll(() => wb.close())

const seeds = (count: number) =>
  Array.from({ length: count }, (_, id) => ({
    sourceId: `${id}`,
    question: 'How many?',
    choices: [],
    answer: null,
    images: [],
  }))

async function seedsRead(): Promise<number> {
  await wb.pool.query('SELECT pg_stat_force_next_flush()')
  const { rows } = await wb.pool.query(
    `SELECT sum(idx_tup_read)::int AS read FROM pg_stat_user_indexes WHERE relname = 'Seed'`,
  )
  return rows[0].read
}

it('does not search a dataset that the statistics have yet to hear of', async () => {
  await importSeeds(wb, 'large', seeds(10_000))
  await wb.pool.query('VACUUM ANALYZE "Seed"')
  const before = await seedsRead()
  await importSeeds(wb, 'new', seeds(1500))
  expect((await seedsRead()) - before).toBeLessThan(15_000)
})
