import { once } from 'node:events'
import { closeSync, constants, fstatSync, openSync } from 'node:fs'
import net from 'node:net'

export type Unlock = () => void

const O_EXLOCK = 0x20

/** A kernel lock on a file, which dies with its process. Undefined if another holds it. */
export async function tryLock(file: string): Promise<Unlock | undefined> {
  let descriptor: number | undefined
  try {
    if (process.platform === 'darwin') {
      const held = openSync(file, constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK, 0o600)
      return () => closeSync(held)
    }
    // Elsewhere Node has no file lock, but only one process can listen on a name.
    const held = (descriptor = openSync(file, 'a', 0o600))
    const { dev, ino } = fstatSync(held, { bigint: true })
    const name = `${process.platform === 'win32' ? '//./pipe/' : '\0'}verievol-${dev}-${ino}`
    // Node versions differ in how they pad a shorter name.
    const server = net.createServer((socket) => socket.destroy()).listen(name.padEnd(108, '-'))
    await once(server.unref(), 'listening')
    return () => {
      server.close()
      closeSync(held)
    }
  } catch (error) {
    if (descriptor !== undefined) closeSync(descriptor)
    const { code } = error as NodeJS.ErrnoException
    if (code !== 'EAGAIN' && code !== 'EADDRINUSE') throw error
  }
}
