import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, fstatSync, openSync, readFileSync } from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import { InputError, messageOf } from '@/core/errors'
import { builtFile } from '@/server/package-files'
import { engineFiles, isLocked, readAddress } from './folder'

// Long enough for crash recovery of a large folder, or for a long query of another client.
const answerWithinMs = 180_000

/** Pool settings that reach the folder's engine, and start it whenever it is not running. */
export function joinEngine(home: string): { config: pg.PoolConfig; leave(): Promise<void> } {
  let lease: Promise<net.Socket> | undefined
  let left = false

  async function openSession(): Promise<net.Socket> {
    // More than one round only if the engine is killed between the lease and the session.
    for (let round = 0; round < 5 && !left; round++) {
      const held = (lease ??= takeLease(home))
      let session: net.Socket | undefined
      try {
        if (!(await held).destroyed) session = await dial(home, 'session')
      } finally {
        if (!session && lease === held) lease = undefined
      }
      if (session) return session
      ;(await held).destroy()
    }
    throw new Error(`The database engine in ${home} has stopped.`)
  }

  class Client extends pg.Client {
    override connect(): Promise<pg.Client>
    override connect(callback: (error: Error) => void): void
    override connect(callback?: (error: Error) => void) {
      const connected = openSession().then((socket) => {
        // pg expects a socket that it has yet to connect.
        const connect = () => process.nextTick(() => socket.emit('connect'))
        Object.assign(this.connection, { stream: Object.assign(socket, { connect }) })
        return super.connect()
      })
      return callback ? void connected.then(() => callback(null as never), callback) : connected
    }
  }

  return {
    // Each active run holds one connection for LISTEN, and a connection costs only a socket.
    config: { Client, user: 'postgres', ssl: false, max: 100 },
    async leave() {
      left = true
      const socket = await lease?.catch(() => undefined)
      if (!socket || socket.destroyed) return
      // The engine ends the last lease only once it has let go of the folder.
      await new Promise((resolve) => socket.ref().end().once('close', resolve))
    },
  }
}

async function takeLease(home: string): Promise<net.Socket> {
  const deadline = performance.now() + answerWithinMs
  let starting = false
  let failure: string | undefined
  while (failure === undefined && performance.now() < deadline) {
    try {
      // Looking at the lock takes it for a moment, which could turn our own engine away.
      if (starting || (await isLocked(home))) {
        const socket = await dial(home, 'lease')
        if (socket) return socket.unref()
      } else {
        starting = true
        runEngine(home).then(
          () => (starting = false),
          (error: unknown) => (failure = messageOf(error)),
        )
      }
    } catch (error) {
      failure = messageOf(error)
    }
    await sleep(15)
  }
  failure ??= 'another process holds it and does not answer. Is it in use on another machine?'
  throw new InputError(`Cannot open the database in ${home}: ${failure}`)
}

/** Settles when the engine exits, and rejects with what it logged if it failed. */
async function runEngine(home: string): Promise<void> {
  const logFile = engineFiles(home).log
  const log = openSync(logFile, 'a', 0o600)
  const logged = fstatSync(log).size
  // Detached, so that Ctrl-C reaches only the clients, which may still have work to save.
  const child = spawn(process.execPath, [builtFile('engine'), path.resolve(home)], {
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', log],
    env: { NODE_ENV: 'production' },
  })
  closeSync(log)
  child.unref()
  const [code, signal] = await once(child, 'exit')
  if (code === 0) return
  const cause = readFileSync(logFile).subarray(logged).toString().trim()
  throw new Error(cause || `its engine ended with ${signal ?? `status ${code}`}.`)
}

/** Undefined if the engine is not there, or is leaving. */
async function dial(home: string, kind: 'lease' | 'session'): Promise<net.Socket | undefined> {
  const address = readAddress(home)
  if (!address) return undefined
  const socket = net.connect({ host: '127.0.0.1', port: address.port, noDelay: true })
  socket.on('error', () => {}).write(address.passwords[kind])
  const timer = setTimeout(() => socket.destroy(), answerWithinMs)
  const answer = await new Promise((resolve) => socket.once('data', resolve).once('close', resolve))
  clearTimeout(timer)
  return String(answer) === address.passwords.engine ? socket : void socket.destroy()
}
