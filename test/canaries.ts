import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { connect, createServer, type AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import path from 'node:path'

/** A file, a variable and a loopback listener that sandboxed code must never reach. */
export async function plantCanaries() {
  const secret = randomUUID()
  const folder = await mkdtemp(path.join(tmpdir(), 'verievol-canary-'))
  const file = path.join(folder, 'canary.txt')
  await writeFile(file, secret)
  const variable = 'VERIEVOL_TEST_CANARY'
  process.env[variable] = secret

  let connections = 0
  const listener = createServer((socket) => {
    connections++
    socket.destroy()
  })
  await once(listener.listen(0, '127.0.0.1'), 'listening')
  const { port } = listener.address() as AddressInfo

  return {
    secret,
    names: { folder, file, variable, port },
    /** Connects once itself, so that any earlier connection has been counted by then. */
    async connections() {
      await once(connect(port, '127.0.0.1'), 'close')
      return --connections
    },
    async remove() {
      delete process.env[variable]
      listener.close()
      await rm(folder, { recursive: true })
    },
  }
}
