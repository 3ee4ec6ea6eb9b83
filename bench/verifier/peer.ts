import { exec, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, readFile, writeFile } from 'node:fs/promises'
import { createServer, type AddressInfo } from 'node:net'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { z } from 'zod'
import { together } from '@/core/trace/scope'
import { bySample, type Call } from './calls'
import { costOf, type Cost } from './cost'
import { writeJsonLines, type BenchSeed } from './seeds'

export interface Peer {
  /** Shell commands with placeholders. */
  command: string
  mock: string
  processes: number
}

export interface PeerRun extends Cost {
  calls: Call[]
  processes: number
  /** What that many processes take with no task to do. */
  startUpCpuSeconds: number
}

const ANSWER_SCHEMA = {
  type: 'object',
  properties: { answer: { type: 'string' } },
  required: ['answer'],
}
const logLineSchema = z.object({ t: z.number(), key: z.string(), text_bytes: z.int() })

const filled = (template: string, values: Record<string, string | number>) =>
  template.replace(/\{(\w+)\}/g, (placeholder, name: string) => `${values[name] ?? placeholder}`)

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

async function startMock(template: string, cwd: string, latency: number) {
  const port = await freePort()
  const command = filled(template, { port, latency, log: 'mock.jsonl' })
  // In place of its shell, so that a signal reaches it.
  const mock = spawn(`exec env ${command}`, { cwd, shell: true, stdio: 'inherit' })
  const ended = once(mock, 'exit')
  const baseUrl = `http://127.0.0.1:${port}/v1`
  while (!(await fetch(baseUrl).catch(() => null))) {
    if (mock.exitCode !== null || mock.signalCode) throw new Error(`The mock ended: ${command}`)
    await sleep(50)
  }
  return { baseUrl, stop: () => (mock.kill(), ended) }
}

/** One process, in a folder of its own: it keeps checkpoints where it runs. */
async function runProcess(command: string, folder: string, seeds: readonly BenchSeed[]) {
  const cwd = await mkdtemp(path.join(folder, 'peer-'))
  await writeFile(path.join(cwd, 'schema.json'), JSON.stringify(ANSWER_SCHEMA))
  await writeJsonLines(
    path.join(cwd, 'tasks.jsonl'),
    seeds.map(({ tag, text, image }) => ({ sample_id: tag, question: text, images: [image] })),
  )
  await promisify(exec)(command, { cwd, maxBuffer: Infinity })
}

async function loggedCalls(folder: string, latencyMs: number): Promise<Call[]> {
  const lines = (await readFile(path.join(folder, 'mock.jsonl'), 'utf8')).trim().split('\n')
  return lines.map((line) => {
    const { t, key, text_bytes: textBytes } = logLineSchema.parse(JSON.parse(line))
    return { sample: key, start: t * 1000, end: t * 1000 + latencyMs, textBytes }
  })
}

export async function runPeer(
  folder: string,
  seeds: readonly BenchSeed[],
  { processes, ...templates }: Peer,
  latencyMs: number,
): Promise<PeerRun> {
  const { baseUrl, stop } = await startMock(templates.mock, folder, latencyMs)
  try {
    const files = { tasks: 'tasks.jsonl', schema: 'schema.json', output: 'results.jsonl' }
    const command = filled(templates.command, { baseUrl, ...files })
    const each = seeds.length / processes
    const shares = Array.from({ length: processes }, (_, i) =>
      seeds.slice(i * each, (i + 1) * each),
    )
    const idle = await costOf(() => runProcess(command, folder, []))
    const cost = await costOf(() => together(shares.map((own) => runProcess(command, folder, own))))
    const calls = await loggedCalls(folder, latencyMs)
    const asked = bySample(calls).length
    if (asked !== seeds.length) throw new Error(`The peer asked about ${asked} of ${seeds.length}.`)
    return { ...cost, calls, processes, startUpCpuSeconds: idle.cpuSeconds * processes }
  } finally {
    await stop()
  }
}
