import { afterAll, expect, test } from 'vitest'
import { addSeeds } from '@/test/seeds'
import { temporaryWorkbench } from '@/test/workbench'
import { queuePage } from '../views/review-queue'
import { countSamples, samplePage } from '../views/sample-list'
import { currentIndex, prepareIndexes } from './current-index'
import { Follower } from './follower'

const wb = { ...(await temporaryWorkbench()), reviewer: 'a' }
afterAll(wb.close)

const SIZE = 4500
const dataset = 'long'
await addSeeds(wb, dataset, 1)
await wb.pool.query(`
  INSERT INTO "Sample" ("datasetId", "seedId", key, question, contract, round)
  SELECT "datasetId", id, n, 'Question ' || n || '.', '{"kind":"number"}', n % 3
  FROM "Seed", generate_series(1, ${SIZE}) n`)
const write = (set, where) => wb.pool.query(`UPDATE "Sample" SET ${set} WHERE ${where}`)

test('an unfinished index answers for its first samples, and misses no write on either side', async () => {
  const follower = new Follower(wb.pool, dataset)
  const { index } = await follower.current(({ size }) => size > 0)
  expect(index.size).toBeLessThan(SIZE)
  await write(`state = 'held'`, `id IN (1, ${SIZE})`)
  await follower.current()
  expect(index.idsOf(index.select({ state: 'held' }))).toEqual([1, SIZE])
  expect(index.size).toBe(SIZE)
})

test('each of many requests at once sees the write before it', async () => {
  await prepareIndexes(wb)
  const rowAfterWrite = async (id) => {
    await write(`answer = 'é${id}', verdict = 'accepted'`, `id = ${id}`)
    const { rows } = await samplePage(wb, { dataset, filter: { search: `" ${id}."` } })
    expect(rows).toMatchObject([{ id, answer: `é${id}`, verdict: 'accepted' }])
  }
  await Promise.all(Array.from({ length: 20 }, (_, n) => rowAfterWrite(200 * (n + 1))))
  await write(`verdict = 'failed'`, 'true')
  expect(await countSamples(wb, { dataset, filter: { verdict: 'failed' } })).toBe(SIZE)
  await expect(currentIndex(wb, 'absent')).rejects.toThrow('no dataset named')
})

test('a sorted queue extends both ways, also from a sample that has since moved', async () => {
  const queue = { dataset, filter: { search: '7' }, sort: { by: 'round', descending: true } }
  const due = Array.from({ length: SIZE }, (_, n) => n + 1)
    .filter((id) => `${id}`.includes('7'))
    .sort((a, b) => (b % 3) - (a % 3) || a - b)
  const first = await queuePage(wb, { ...queue, start: due[700] })
  await write('round = 9', `id = ${first.next.id}`)
  const ids = [...first.ids]
  for (let cursor = first.next; cursor;) {
    const page = await queuePage(wb, { ...queue, cursor })
    ids.push(...page.ids)
    cursor = page.next
  }
  await write('round = id % 3', `id = ${first.next.id}`)
  for (let cursor = first.previous; cursor;) {
    const page = await queuePage(wb, { ...queue, cursor })
    ids.unshift(...page.ids)
    cursor = page.previous
  }
  expect(ids).toEqual(due)
})
