import { readFileSync } from 'node:fs'

export interface Cost {
  seconds: number
  cpuSeconds: number
}

const TICKS_A_SECOND = 100

/** Linux adds a process's time to its parent's account when it ends, with that of its children. */
function cpuOfEndedChildren(): number {
  const stat = readFileSync('/proc/self/stat', 'utf8')
  const [user, system] = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(13)
  return (Number(user) + Number(system)) / TICKS_A_SECOND
}

/** Counts the CPU of the processes that end during the work, so no endpoint's is in it. */
export async function costOf(work: () => Promise<unknown>): Promise<Cost> {
  const [started, cpuBefore] = [performance.now(), cpuOfEndedChildren()]
  await work()
  return {
    seconds: (performance.now() - started) / 1000,
    cpuSeconds: cpuOfEndedChildren() - cpuBefore,
  }
}
