import { expect, test } from 'vitest'
import { createClaims } from './claims'

test('a sample is given back once passed, but not while its verdict is unsaved', async () => {
  const released = []
  const unsaved = new Set([1])
  let isDown = false
  const leases = createClaims({
    awaitsSaving: (id) => unsaved.has(id),
    async send({ ids, release }) {
      if (isDown) throw new Error('down')
      released.push(...release)
      return ids.map((id) => ({ id, status: 'yours' }))
    },
  })
  await leases.want([1, 2, 3], 'review')
  await leases.want([3, 4], 'review')
  expect(released).toEqual([2])
  expect([...leases.getState().claims.keys()]).toEqual([3, 4])

  isDown = true
  await leases.want([4], 'review')
  expect(leases.getState().unanswered).toBe(true)
  isDown = false
  unsaved.clear()
  await leases.releaseAll()
  expect(released).toEqual([2, 1, 3, 4])
})
