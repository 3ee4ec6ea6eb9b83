// The one process that opens a data folder's database. It runs for as long as it has a client.
import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs'
import net from 'node:net'
import { messageOf } from '@/core/errors'
import { dailyCopies } from './copies'
import { engineFiles, lockFolder, type Address } from './folder'
import { createGateway } from './gateway'
import { keepMaintained, maintain } from './maintenance'
import { createFolder, openPostgres } from './postgres'

const firstLeaseWithinMs = 5000

/** Stops with no further write. The next engine recovers from the write-ahead log. */
function crash(cause: unknown): never {
  try {
    writeSync(2, `${messageOf(cause)}\n`)
  } finally {
    process.exit(1)
  }
}
process.on('uncaughtException', crash)
// A service manager signals all processes at once, and the clients still have work to save.
process.on('SIGTERM', () => {})

const home = process.argv[2] ?? crash('The engine needs a data folder.')
const files = engineFiles(home)
const unlock = (await lockFolder(home)) ?? process.exit(0)

if (!existsSync(files.data)) {
  await createFolder(files.data, crash)
  // Creation takes several times the memory of serving. The client starts a fresh engine.
  process.exit(0)
}

const identity = () =>
  [files.lock, files.data].map((file) => statSync(file, { throwIfNoEntry: false })?.ino).join()
const opened = identity()
/** PostgreSQL opens files by path, and another folder may since have taken that path. */
function checkFolder() {
  if (identity() !== opened) crash('The data folder was moved or deleted while in use.')
}
setInterval(checkFolder, 500)

const postgres = await openPostgres(files.data, crash)
const gateway = createGateway(postgres)
const checkpoint = () => gateway.inTurn((query) => query('CHECKPOINT'))
void keepMaintained(gateway, dailyCopies(home, checkpoint))

const password = () => randomBytes(32).toString('hex')
const passwords = { lease: password(), session: password(), engine: password() }
let leases = 0
let leaving = false

async function leaveIfUnused() {
  if (leases > 0 || leaving) return
  leaving = true
  checkFolder()
  server.close()
  rmSync(files.address, { force: true })
  gateway.disconnectAll()
  await maintain(gateway)
  await gateway.inTurn(async () => {
    await postgres.close()
    unlock()
    process.exit(0)
  })
}

function holdLease(socket: net.Socket) {
  leases++
  let held = true
  const release = () => {
    if (!held) return
    held = false
    if (--leases > 0) socket.end()
    else void leaveIfUnused()
  }
  socket.on('end', release).on('close', release).resume()
}

const server = net.createServer({ allowHalfOpen: true, noDelay: true }, (socket) => {
  const hangUp = () => socket.destroy()
  socket.on('error', hangUp).on('end', hangUp)
  socket.once('data', (given: Buffer) => {
    const is = (expected: string) =>
      given.length === expected.length && timingSafeEqual(given, Buffer.from(expected))
    if (leaving) return hangUp()
    if (is(passwords.lease)) holdLease(socket.off('end', hangUp))
    else if (is(passwords.session)) gateway.serve(socket)
    else return hangUp()
    socket.write(passwords.engine)
  })
})
await once(server.listen(0, '127.0.0.1'), 'listening')

const { port } = server.address() as net.AddressInfo
const address: Address = { pid: process.pid, port, passwords }
writeFileSync(files.address, JSON.stringify(address), { mode: 0o600 })
setTimeout(leaveIfUnused, firstLeaseWithinMs)
