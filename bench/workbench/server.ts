import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { openSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Agent, fetch } from 'undici'
import type { Place } from './contestant'

/** A large export says nothing for longer than the usual five minutes. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 })

interface Launch {
  /** For a shell, so that it may have words before it, such as `uvx`. */
  command: string
  env: Record<string, string>
  headers?: Record<string, string>
}

/** Starts a web server in its folder, and waits until it answers. */
export async function startServer({ folder, port }: Place, { command, env, headers }: Launch) {
  const url = `http://127.0.0.1:${port}`
  const answers = () =>
    fetch(url, { redirect: 'manual' }).then(
      async (response) => (await response.text(), true),
      () => false,
    )
  if (await answers()) throw new Error(`Port ${port} is taken. Choose another with --port.`)

  const log = path.join(folder, 'server.log')
  const output = openSync(log, 'a')
  const child = spawn(`exec env ${command}`, {
    cwd: folder,
    env: { ...process.env, ...env },
    shell: true,
    stdio: ['ignore', output, output],
    // A group of its own, so that one signal reaches its workers too.
    detached: true,
  })
  const ended = once(child, 'exit')
  const isRunning = () => child.exitCode === null && !child.signalCode
  const end = () => isRunning() && process.kill(-child.pid!)
  process.once('exit', end)
  while (!(await answers())) {
    if (!isRunning()) throw new Error(`${command} ended:\n${readFileSync(log, 'utf8')}`)
    await sleep(50)
  }

  /** A GET, or with a body a POST. */
  async function request(route: string, body?: object | string) {
    const response = await fetch(url + route, {
      dispatcher,
      headers: { 'content-type': 'application/json', ...headers },
      ...(body && { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) }),
    })
    if (response.ok) return response
    const cause = (await response.text()).slice(0, 500)
    throw new Error(`${route.split('?')[0]} answered ${response.status}: ${cause}`)
  }

  return {
    url,
    pid: child.pid!,
    request,
    json: async (...call: Parameters<typeof request>) => (await request(...call)).json(),
    async stop() {
      process.off('exit', end)
      end()
      await ended
    },
  }
}
