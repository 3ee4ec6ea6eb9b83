import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { json } from 'node:stream/consumers'

/** @typedef {{ node: string, bin: string, cwd: string, uid?: number }} Install */

const PATIENCE_MS = 15 * 60_000

/**
 * With no variable but the data folder, so that nothing of the checkout can help.
 * @param {Install} install
 * @param {string} line
 */
function start({ node, bin, cwd, uid }, line) {
  const child = spawn(node, [bin, ...line.split(' '), '--json'], {
    cwd,
    ...(uid !== process.getuid?.() && { uid, gid: uid }),
    env: Object.assign(Object.create(null), { VERIEVOL_HOME: path.join(cwd, 'data') }),
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: PATIENCE_MS,
  })
  const ended = once(child, 'close').then(([code]) => code)
  return { child, ended }
}

/** @type {(install: Install, line: string) => Promise<any>} */
export async function command(install, line) {
  const { child, ended } = start(install, line)
  const result = await json(child.stdout)
  assert.equal(await ended, 0, `verievol ${line}: ${JSON.stringify(result)}`)
  return result
}

/**
 * Serves the app with accounts, for as long as the work of its first admin takes.
 * @param {Install} install
 * @param {(app: ReturnType<typeof browser>) => Promise<void>} work
 */
export async function asFirstAdmin(install, work) {
  const { child, ended } = start(install, 'serve --accounts --port 0')
  try {
    const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next()
    const { url, setupLink } = JSON.parse(line ?? '{}')
    assert(setupLink, `verievol serve did not start: ${line}`)
    const app = browser(url)
    const token = new URL(setupLink).hash.slice(1)
    await app.mutate('door/join', { token, name: 'admin', password: crypto.randomUUID() })
    await work(app)
  } finally {
    child.kill('SIGTERM')
    await ended
  }
  assert.equal(child.exitCode, 0, 'verievol serve did not stop cleanly.')
}

/** @param {string} url */
function browser(url) {
  let cookie = ''
  /** @type {(place: string, init?: RequestInit) => Promise<Response>} */
  async function get(place, init) {
    const headers = { cookie, origin: url, 'content-type': 'application/json' }
    const response = await fetch(url + place, { ...init, headers, redirect: 'error' })
    if (!response.ok)
      assert.fail(`${place}: ${response.status} ${(await response.text()).slice(0, 500)}`)
    cookie ||= response.headers.getSetCookie()[0]?.split(';')[0] ?? ''
    return response
  }
  /** @type {(response: Response) => Promise<any>} */
  const dataOf = async (response) => (await response.json()).result.data
  /** @typedef {(procedure: string, input: object) => Promise<any>} Call */
  return {
    get,
    /** @type {Call} */
    query: (procedure, input) =>
      get(`/api/${procedure}?input=${encodeURIComponent(JSON.stringify(input))}`).then(dataOf),
    /** @type {Call} */
    mutate: (procedure, input) =>
      get(`/api/${procedure}`, { method: 'POST', body: JSON.stringify(input) }).then(dataOf),
  }
}
