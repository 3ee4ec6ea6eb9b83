import { randomUUID } from 'node:crypto'
import { expect, test } from 'vitest'
import { createOutbox } from './outbox'

function memoryStorage() {
  const items = new Map()
  return {
    get length() {
      return items.size
    },
    key: (index) => [...items.keys()].sort()[index],
    getItem: (key) => items.get(key),
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  }
}

const verdict = (sampleId) => ({
  dataset: 'shapes',
  sampleId,
  attemptCreatedAt: '2027-01-01T00:00:00.000Z',
  request: { id: randomUUID(), attemptId: sampleId, decision: 'bad-question' },
})
const never = () => new Promise(() => {})

function setUp(answer = () => null, store = memoryStorage(), storage = () => store) {
  const sent = []
  const send = async ({ sampleId }) => {
    sent.push(sampleId)
    return answer(sampleId, sent.length)
  }
  return { sent, store, outbox: createOutbox({ storage, send, pause: async () => {} }) }
}

test('a verdict that fails to get through is tried again before any later one', async () => {
  const { outbox, sent, store } = setUp((_, call) => {
    if (call <= 2) throw new Error('offline')
    return null
  })
  for (const id of [1, 2, 3]) outbox.add(verdict(id))
  await outbox.drain()
  expect(sent).toEqual([1, 1, 1, 2, 3])
  expect(store.length).toBe(0)
  expect(outbox.getState()).toMatchObject({ pending: [], trouble: null })
})

test('what one page left unacknowledged, the next sends in order', async () => {
  const before = setUp(never)
  const ids = Array.from({ length: 20 }, (_, index) => index + 1)
  for (const id of ids) before.outbox.add(verdict(id))
  const after = setUp(undefined, before.store)
  await after.outbox.drain()
  expect(after.sent).toEqual(ids)
})

test('a refusal holds up nothing, and stays until it is discarded', async () => {
  const { outbox, sent, store } = setUp((id) => (id === 1 ? 'Superseded.' : null))
  outbox.add(verdict(1))
  outbox.add(verdict(2))
  await outbox.drain()
  expect(sent).toEqual([1, 2])

  const reloaded = setUp(undefined, store)
  await reloaded.outbox.drain()
  expect(reloaded.sent).toEqual([])
  const { refused } = reloaded.outbox.getState()
  expect(refused).toMatchObject([{ sampleId: 1, refusal: 'Superseded.' }])
  reloaded.outbox.discard(refused[0])
  expect(store.length).toBe(0)
})

test('verdicts are sent even where the browser stores nothing', async () => {
  const { outbox, sent } = setUp(undefined, undefined, () => {
    throw new Error('blocked')
  })
  outbox.add(verdict(1))
  expect(outbox.getState().volatile).toBe(true)
  await outbox.drain()
  expect(sent).toEqual([1])
  expect(outbox.getState().volatile).toBe(false)
})

test('what one account left in the browser is not sent as another, and waits for its return', async () => {
  const { store, outbox } = setUp(never)
  outbox.add({ ...verdict(1), reviewer: 'first' })
  const sent = []
  async function signIn(account) {
    const send = async ({ sampleId }) => (sent.push([account, sampleId]), null)
    const own = createOutbox({ storage: () => store, send, pause: never, account })
    await own.drain()
    return own.getState()
  }
  expect(await signIn('second')).toMatchObject({ pending: [], refused: [], others: ['first'] })
  await signIn('first')
  expect(sent).toEqual([['first', 1]])
})
