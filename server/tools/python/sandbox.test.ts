import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { build } from 'esbuild'
import { afterAll, describe, expect, it, vi } from 'vitest'
import { Fault } from '@/core/errors'
import { packageRoot } from '@/server/package-files'
import { plantCanaries } from '@/test/canaries'
import { startSandbox } from './sandbox'
import { keepSnapshot, SNAPSHOT } from './snapshot'

await keepSnapshot()
const canaries = await plantCanaries()
const { folder, file, variable, port } = canaries.names
const scratch = await mkdtemp(path.join(tmpdir(), 'verievol-sandbox-'))
const sandboxes = []
afterAll(async () => {
  await Promise.all(sandboxes.map((sandbox) => sandbox.stop()))
  await Promise.all([canaries.remove(), rm(scratch, { recursive: true })])
})

/** Stands in for the product's runner, and so for an allow-list that has failed altogether. */
const UNGUARDED_RUNNER = `
import json
def run(code):
    scope = {}
    try:
        exec(code, scope)
        status, output = "passed", repr(scope.get("found"))
    except Exception as error:
        status, output = "error", repr(error)
    yield json.dumps({"status": status, "detail": "", "output": output})
`

async function bundled(contents, outfile) {
  const stdin = { contents, resolveDir: import.meta.dirname }
  await build({
    stdin,
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  })
  return outfile
}

async function unguarded(name, after = '') {
  const source = `import { serve } from './interpreter'
    await serve({ runner: ${JSON.stringify(UNGUARDED_RUNNER)} })\n${after}`
  const sandbox = startSandbox(await bundled(source, path.join(scratch, `${name}.mjs`)))
  sandboxes.push(sandbox)
  await sandbox.ready
  return (job) => sandbox.ask({ job, limits: { cpuMs: 60_000, clockMs: 60_000 } })
}

describe('without the allow-list', () => {
  const text = JSON.stringify
  const written = path.join(folder, 'written')
  let ask

  it('Python itself runs, from its snapshot', async () => {
    expect(existsSync(SNAPSHOT)).toBe(true)
    ask ??= await unguarded('python')
    const { results } = await ask('import os\nfound = os.path.basename("a/b")')
    expect(results).toMatchObject([{ status: 'passed', output: "'b'" }])
  })

  it.each([
    ['the file', `found = open(${text(file)}).read()`],
    ['the variable', `import os\nfound = os.environ[${text(variable)}]`],
    ['the variable through JavaScript', `import js\nfound = js.process.env.${variable}`],
    [
      'JavaScript from text',
      'import js, pyodide_js\npyodide_js.runPython.constructor("return 1")()',
    ],
    [
      'the file through a mount',
      `import pyodide_js\npyodide_js.mountNodeFS("/host", ${text(folder)})\nfound = open("/host/canary.txt").read()`,
    ],
    [
      'the listener',
      `import socket\ns = socket.create_connection(("127.0.0.1", ${port}), 1)\ns.send(b"x")`,
    ],
    ['a shell', `import os\nassert os.system(${text(`echo x > ${written}`)}) == 0`],
  ])('Python cannot reach %s', async (_, code) => {
    ask ??= await unguarded('python')
    const reply = await ask(code)
    // A connection would be made only once the process's event loop has turned.
    if (reply.spent) ask = undefined
    else await ask('')
    expect(reply.results.filter(({ status }) => status === 'passed')).toEqual([])
    expect(text(reply)).not.toContain(canaries.secret)
    expect([existsSync(written), await canaries.connections()]).toEqual([false, 0])
  })

  it('nor can JavaScript inside the process', async () => {
    const attempts = `
      import fs from 'node:fs'
      import net from 'node:net'
      import { execSync } from 'node:child_process'
      import { Worker } from 'node:worker_threads'
      const attempts = {
        control: () => fs.readFileSync(process.argv[1]),
        read: () => fs.readFileSync(${text(file)}),
        write: () => fs.writeFileSync(${text(written)}, 'x'),
        variable: () => process.env.${variable}.length,
        connect: () => net.connect(${port}, '127.0.0.1'),
        fetch: () => void fetch('http://127.0.0.1:${port}').catch(() => {}),
        shell: () => execSync('echo x'),
        thread: () => new Worker(process.argv[1]),
        signal: () => process.kill(process.pid, 0),
      }
      const worked = Object.keys(attempts).filter((name) => {
        try { attempts[name](); return true } catch { return false }
      })
      const results = worked.map((output) => ({ status: 'passed', detail: '', output }))
      process.removeAllListeners('message').on('message', () => process.send({ results, spent: true }))`
    const { results } = await (await unguarded('javascript', attempts))('')
    expect(results.map(({ output }) => output)).toEqual(['control'])
    expect(await canaries.connections()).toBe(0)
  })
})

it('reports why it could not start', async () => {
  const entry = path.join(scratch, 'broken.mjs')
  await writeFile(entry, 'console.error("no interpreter here"); process.exit(1)')
  const fault = await startSandbox(entry).ready.catch((error) => error)
  expect(fault).toBeInstanceOf(Fault)
  expect(fault.message).toMatch(/did not start.*no interpreter here/)
})

function isRunning(pid) {
  try {
    process.kill(pid, 0)
    // In a container, nothing may collect an orphan that has ended.
    return (
      process.platform !== 'linux' || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ')
    )
  } catch {
    return false
  }
}

// On Windows a process keeps its parent's id, and the time limit ends it instead.
it.skipIf(process.platform === 'win32')(
  'ends, in mid-loop, when its parent is killed',
  async () => {
    const program = `
    import { subscribe } from 'node:diagnostics_channel'
    import { createPython } from './python'
    let child
    subscribe('child_process', (started) => (child = started.process))
    const python = createPython(1e6, { cpuMs: 1e6, clockMs: 100_000 })
    await python.run('', [{}])
    void python.run('while True: pass', [{}])
    setImmediate(() => console.log(String(child.pid)))`
    const script = await bundled(
      program,
      path.join(packageRoot, 'dist', `parent-${process.pid}.js`),
    )
    const parent = spawn(process.execPath, [script], { stdio: ['ignore', 'pipe', 'inherit'] })
    const pid = Number(String(await once(parent.stdout, 'data')))
    await rm(script)
    expect(isRunning(pid)).toBe(true)
    parent.kill('SIGKILL')
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false), { timeout: 60_000 })
  },
)
