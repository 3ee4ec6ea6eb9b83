import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { createInterface } from 'node:readline'

const bin = path.join(import.meta.dirname, '../bin/verievol.js')

/** Starts the built command with only these variables, so that no test meets a developer's own. */
export function spawnCli(env: Record<string, string>, ...args: string[]) {
  const child = spawn(process.execPath, [bin, ...args], {
    env: { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR, ...env },
  })
  let [stdout, stderr] = ['', '']
  child.stdout.on('data', (chunk) => (stdout += chunk))
  child.stderr.on('data', (chunk) => (stderr += chunk))
  const ended = once(child, 'close').then(([code]) => ({
    code,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout)
    },
  }))
  return { child, ended }
}

export const runCli = (env: Record<string, string>, ...args: string[]) =>
  spawnCli(env, ...args).ended

/** Starts a command that serves on a free port, and waits for its address. */
export async function serveCli(env: Record<string, string>, ...args: string[]) {
  const { child, ended } = spawnCli(env, ...args, '--port', '0', '--json')
  const [line] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    ended.then(({ stderr }) => [JSON.stringify({ error: stderr })]),
  ])
  const { url, setupLink, error } = JSON.parse(line)
  if (error) throw new Error(`verievol ${args[0]} did not start: ${error}`)
  return {
    url: url as string,
    setupLink: setupLink as string | undefined,
    stop() {
      child.kill('SIGINT')
      return ended
    },
  }
}
