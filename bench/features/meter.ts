import { readdirSync, readFileSync } from 'node:fs'

export interface Figure {
  /** The size of the job: rows, samples, calls or megapixels. A page or a verdict is 1. */
  job: number
  ms: number
  cpuMs?: number
  megabytes: number
}

const SAMPLE_MS = 40
/** Linux counts processor time in hundredths of a second. */
const TICK_MS = 10

/** A process can end between two readings. */
function unlessGone<T>(read: () => T[]): T[] {
  try {
    return read()
  } catch {
    return []
  }
}

export const childrenOf = (pid: number): number[] =>
  unlessGone(() =>
    readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    ),
  ).map(Number)

const withDescendants = (pid: number): number[] => [
  pid,
  ...childrenOf(pid).flatMap(withDescendants),
]

const usageOf = (pid: number) =>
  unlessGone(() => {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ')
    const kilobytes = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]
    const cpuMs = (Number(stat[11]) + Number(stat[12])) * TICK_MS
    return [{ pid, cpuMs, megabytes: Number(kilobytes) / 1024 }]
  })

/** Times some work, and watches these processes and their descendants while it lasts. */
export async function metered<T>(
  roots: () => number[],
  job: number,
  work: () => Promise<T>,
): Promise<[T, Figure]> {
  const cpu = new Map<number, number>()
  let megabytes = 0
  function sample() {
    const usages = [...new Set(roots().flatMap(withDescendants))].flatMap(usageOf)
    for (const { pid, cpuMs } of usages) cpu.set(pid, cpuMs)
    megabytes = Math.max(
      megabytes,
      usages.reduce((sum, usage) => sum + usage.megabytes, 0),
    )
    return [...cpu.values()].reduce((a, b) => a + b, 0)
  }
  const before = sample()
  const sampling = setInterval(sample, SAMPLE_MS)
  const started = performance.now()
  const result = await work().finally(() => clearInterval(sampling))
  const ms = performance.now() - started
  return [result, { job, ms, cpuMs: sample() - before, megabytes }]
}
