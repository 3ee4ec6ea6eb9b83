import { LRUCache } from 'lru-cache'
import { causeOf } from '@/server/db/outage'
import { log } from '@/server/log'

const levels = {
  'run taken up': 'info',
  'run left': 'info',
  'run done': 'info',
  'run paused': 'warn',
  'run taken over': 'warn',
  'run lost to another worker': 'warn',
  'job failed': 'warn',
} as const

export interface WorkerLog {
  event(what: keyof typeof levels, facts: { run: number; [fact: string]: unknown }): void
  fault(error: unknown): void
}

/** Where a person watches, a run's page or its command tells of events, and only faults are printed. */
export function workerLog(isStructured: boolean): WorkerLog {
  // An outage fails every poll alike.
  const reported = new LRUCache<string, true>({ max: 100, ttl: 60_000 })
  return {
    event(what, facts) {
      if (isStructured) log[levels[what]](facts, what)
    },
    fault(error) {
      const cause = causeOf(error)
      if (reported.has(cause)) return
      reported.set(cause, true)
      if (isStructured) log.error({ cause }, 'worker fault')
      else console.error(`Worker: ${cause}`)
    },
  }
}
