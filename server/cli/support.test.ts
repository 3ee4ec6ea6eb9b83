import { once } from 'node:events'
import { createServer } from 'node:net'
import { expect, test, vi } from 'vitest'
import { spawnCli } from '@/test/cli'

test('a server outlives whatever was reading its output', async () => {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')

  const { child, ended } = spawnCli({}, 'practice-model', '--port', String(port))
  child.stdout.destroy()
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/v1/models`), { timeout: 60_000 })
  child.kill('SIGINT')
  expect(await ended).toMatchObject({ code: 0, stderr: '' })
})
