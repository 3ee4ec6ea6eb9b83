import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { Fault } from '@/core/errors'
import { createSandboxPool } from './pool'

const IDLE_MS = 60_000
beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

/** Sandboxes that answer at once, except to the jobs `hang` and `crash`. */
function fakePool(ready = () => Promise.resolve()) {
  const started = []
  const pool = createSandboxPool(() => {
    let end
    const ended = new Promise((resolve) => (end = resolve))
    const sandbox = {
      alive: true,
      ready: ready(),
      ended,
      async stop() {
        sandbox.alive = false
        end()
      },
      async ask({ job }) {
        if (job === 'hang') await ended
        if (job === 'crash') await sandbox.stop()
        return { results: [job], spent: !sandbox.alive }
      },
    }
    sandbox.ready.catch(sandbox.stop)
    started.push(sandbox)
    return sandbox
  }, IDLE_MS)
  const ask = async (job) => (await pool.ask({ job })).results[0]
  return { ask, close: pool.close, alive: () => started.map(({ alive }) => alive), started }
}

it('starts one sandbox on first use, and stops it when idle', async () => {
  const { ask, alive } = fakePool()
  expect(alive()).toEqual([])
  expect(await Promise.all(['a', 'b', 'c'].map(ask))).toEqual(['a', 'b', 'c'])
  expect(alive()).toEqual([true])
  await vi.advanceTimersByTimeAsync(IDLE_MS)
  expect(alive()).toEqual([false])
  expect(await ask('d')).toBe('d')
})

it('starts another only for calls that wait behind a slow one', async () => {
  const { ask, alive } = fakePool()
  void ask('hang')
  const waiting = ask('a')
  await vi.advanceTimersByTimeAsync(5000)
  expect([await waiting, alive()]).toEqual(['a', [true, true]])
})

it('replaces a sandbox that crashes, or dies while idle', async () => {
  const { ask, alive, started } = fakePool()
  expect(await Promise.all(['crash', 'a'].map(ask))).toEqual(['crash', 'a'])
  await started[1].stop()
  expect([await ask('b'), alive()]).toEqual(['b', [false, false, true]])
})

it('fails every waiting call when it cannot start, and tries again for the next', async () => {
  const ready = vi.fn(async () => {}).mockRejectedValueOnce(new Fault('no Python'))
  const { ask } = fakePool(ready)
  const faults = await Promise.all(['a', 'b'].map((job) => ask(job).catch((error) => error)))
  expect(faults).toEqual([new Fault('no Python'), new Fault('no Python')])
  expect(await ask('c')).toBe('c')
})

it('makes a call that closing cuts short a fault, not a verdict', async () => {
  const { ask, close } = fakePool()
  const outcomes = Promise.all(['hang', 'a'].map((job) => ask(job).catch((error) => error)))
  await vi.advanceTimersByTimeAsync(10)
  await close()
  expect(await outcomes).toEqual([expect.any(Fault), expect.any(Fault)])
})
