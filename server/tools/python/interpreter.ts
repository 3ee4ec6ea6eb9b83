import dgram from 'node:dgram'
import { constants, readFileSync } from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import vm from 'node:vm'
import type { PyodideAPI } from 'pyodide'
import type { PyProxy } from 'pyodide/ffi'
import { bareOptions } from './bare-options'
import type { Reply, Request } from './protocol'

const SIGINT = 2
/** Python asks for signals every few dozen instructions, far more often than a clock is needed. */
const POLLS_PER_CHECK = 200

type Run = (job: string) => PyProxy & Iterable<string>

/**
 * The inside of the sandbox process: loads Python with the given modules, then answers each
 * request with what `runner.run` yields. It can read no package but Pyodide.
 */
export async function serve(modules: Record<string, string>): Promise<void> {
  const parent = process.ppid
  const python = await loadPython(process.argv[2] ?? '', process.argv[3])
  for (const [name, source] of Object.entries(modules)) python.FS.writeFile(`${name}.py`, source)
  const run: Run = python.pyimport('runner').run

  let deadline = Infinity
  let polls = 0
  const signals = {
    get 0() {
      if (++polls % POLLS_PER_CHECK !== 0) return 0
      if (process.ppid !== parent) process.exit()
      return cpuMs() > deadline ? SIGINT : 0
    },
    set 0(_cleared) {},
  }
  python.setInterruptBuffer(signals as unknown as Int32Array)

  // A script with a time-out is the one way to stop this thread from within the process, which
  // matters when the parent has been killed.
  const script = new vm.Script('work()')
  const context = vm.createContext()

  process.on('message', ({ job, limits }: Request) => {
    const reply: Reply = { results: [], spent: false }
    context.work = () => {
      for (const result of run(job)) reply.results.push(JSON.parse(result))
    }
    deadline = cpuMs() + limits.cpuMs
    try {
      script.runInContext(context, { timeout: limits.clockMs })
    } catch (error) {
      const { type, code } = error as { type?: string; code?: string }
      reply.spent = type !== 'KeyboardInterrupt'
      reply.stopped = !reply.spent || code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? 'time' : 'crash'
    }
    deadline = Infinity
    process.send?.(reply)
  })
  process.send?.('ready')
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

async function loadPython(folder: string, snapshot?: string): Promise<PyodideAPI> {
  // Pyodide asks for these constants through a call that Node's permission model forbids.
  Object.assign(process, { binding: () => ({ fs: constants }) })
  disableWhatPermissionsLeave()
  const { loadPyodide }: typeof import('pyodide') = await import(
    pathToFileURL(path.join(folder, 'pyodide.mjs')).href
  )
  return loadPyodide({
    ...bareOptions(),
    indexURL: folder,
    packageBaseUrl: folder,
    _loadSnapshot: snapshot ? readFileSync(snapshot) : undefined,
  })
}

/** Node's permission model covers neither signals nor, before version 25, the network. */
function disableWhatPermissionsLeave(): void {
  const refuse = () => {
    throw new Error('Not available in the Python sandbox')
  }
  Object.assign(net.Socket.prototype, { connect: refuse })
  Object.assign(net.Server.prototype, { listen: refuse })
  Object.assign(dgram.Socket.prototype, { bind: refuse })
  Object.assign(process, { kill: refuse })
  for (const name of ['fetch', 'WebSocket']) Reflect.deleteProperty(globalThis, name)
}
