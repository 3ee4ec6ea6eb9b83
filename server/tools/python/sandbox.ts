import { fork } from 'node:child_process'
import { existsSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import type { Socket } from 'node:net'
import path from 'node:path'
import { Fault, messageOf } from '@/core/errors'
import { replySchema, type Reply, type Request } from './protocol'
import { SNAPSHOT } from './snapshot'

/** Of 64 KiB each: 256 MiB. */
const MEMORY_PAGES = 4096
/** Four times Node's default, which memoised recursion exhausts before Python's own limit. */
const STACK_KIB = 4000
const START_LIMIT_MS = 180_000
/** How long past the clock limit the process has to report that itself, before it is killed. */
const GRACE_MS = 10_000

/** One restricted process, which takes one request at a time. */
export interface Sandbox {
  /** Rejects with a Fault when Python cannot start. */
  ready: Promise<void>
  /** Settles once the process has gone, for whatever reason. */
  ended: Promise<void>
  ask(request: Request): Promise<Reply>
  stop(): Promise<void>
}

function restrictions(readable: string[]): string[] {
  const stable = process.allowedNodeEnvironmentFlags.has('--permission')
  return [
    stable ? '--permission' : '--experimental-permission',
    ...readable.map((file) => `--allow-fs-read=${file}`),
    '--disallow-code-generation-from-strings',
    `--wasm-max-mem-pages=${MEMORY_PAGES}`,
    `--stack-size=${STACK_KIB}`,
    '--no-warnings',
  ]
}

/** @param entry a bundle that calls `serve` */
export function startSandbox(entry: string): Sandbox {
  // Permissions are checked against real paths.
  const script = realpathSync(entry)
  const pyodide = path.dirname(createRequire(import.meta.url).resolve('pyodide'))
  const snapshot = existsSync(SNAPSHOT) ? [realpathSync(SNAPSHOT)] : []
  const child = fork(script, [pyodide, ...snapshot], {
    execArgv: restrictions([script, pyodide, ...snapshot]),
    env: {} as NodeJS.ProcessEnv,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  })

  let complaint = ''
  const stderr = child.stderr as Socket
  stderr.on('data', (chunk) => (complaint = `${complaint}${chunk}`.slice(-600)))
  const ended = new Promise<void>((resolve) => {
    child.once('close', () => resolve())
    child.on('error', (error) => {
      complaint = messageOf(error)
      child.kill('SIGKILL')
      resolve()
    })
  })
  // Only the timer of a wait in progress keeps the parent alive.
  for (const handle of [child, child.channel, stderr]) handle?.unref()

  /** The next message, or why none came. */
  function nextMessage(limitMs: number): Promise<unknown> {
    return new Promise((resolve) => {
      const finish = (message: unknown) => {
        clearTimeout(timer)
        child.off('message', finish).off('close', crashed).off('error', crashed)
        resolve(message)
      }
      const crashed = () => finish('crash')
      const timer = setTimeout(finish, limitMs, 'time')
      child.on('message', finish).on('close', crashed).on('error', crashed)
    })
  }

  function stop(): Promise<void> {
    child.ref()
    stderr.ref()
    child.kill('SIGKILL')
    return ended
  }

  return {
    ended,
    stop,
    ready: nextMessage(START_LIMIT_MS).then(async (message) => {
      if (message === 'ready') return
      await stop()
      throw new Fault(`The Python sandbox did not start. ${complaint}`.trim())
    }),
    async ask(request) {
      const answer = nextMessage(request.limits.clockMs + GRACE_MS)
      child.send(request)
      const message = await answer
      const stopped = message === 'time' ? 'time' : 'crash'
      const reply = replySchema.safeParse(message).data ?? { results: [], stopped, spent: true }
      if (reply.spent) await stop()
      return reply
    },
  }
}
