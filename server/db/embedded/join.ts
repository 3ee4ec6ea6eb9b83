import { spawn, type ChildProcess } from 'node:child_process'
import { closeSync, fstatSync, openSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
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
      const held = (lease ??= takeLease(home).catch((error: unknown) => {
        throw new InputError(`Cannot open the database in ${home}: ${messageOf(error)}`)
      }))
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
  let started: ChildProcess | undefined
  let failure: string | undefined
  while (failure === undefined && performance.now() < deadline) {
    // Looking at the lock takes it for a moment, which could turn our own engine away.
    if (started || (await isLocked(home))) {
      const socket = await dial(home, 'lease')
      if (socket) {
        // One that lost the race might be so slow as to take the folder after we have left it.
        if (started?.pid !== readAddress(home)?.pid) started?.kill('SIGKILL')
        return socket.unref()
      }
    } else {
      started = startEngine(home, (cause) => {
        started = undefined
        failure = cause
      })
    }
    await sleep(10)
  }
  throw new Error(failure ?? 'another process holds it and does not answer.')
}

/** @param onExit hears why the engine failed, if it did */
function startEngine(home: string, onExit: (cause?: string) => void): ChildProcess {
  const logFile = engineFiles(home).log
  const log = openSync(logFile, 'a', 0o600)
  const logged = fstatSync(log).size
  // With this much stack, PostgreSQL's own depth check comes before an overflow.
  const command = ['--stack-size=7000', builtFile('engine'), path.resolve(home)]
  // Detached, so that Ctrl-C reaches only the clients, which may still have work to save.
  const child = spawn(process.execPath, command, {
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', log],
    env: { NODE_ENV: 'production' },
  })
  closeSync(log)
  child.unref()
  child.on('error', (error) => onExit(error.message))
  return child.on('exit', async (code, signal) => {
    if (code === 0) return onExit()
    const lines = await readFile(logFile).catch(() => Buffer.alloc(0))
    onExit(lines.toString('utf8', logged).trim() || `its engine ended with ${signal ?? code}.`)
  })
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
