import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import type { Random } from '@/core/random'
import { readAddress } from '@/server/db/embedded/folder'
import { patiently } from '@/server/db/outage'
import { packageRoot } from '@/server/package-files'
import type { Workbench } from '@/server/workbench'
import type { CountingEndpoint } from './endpoint'

export type Victim = 'app' | 'worker' | 'command' | 'engine'

export interface Stage {
  wb: Workbench
  endpoint: CountingEndpoint
  random: Random
}

export interface Outcome {
  lost: number
  doubled: number
  repeatedInFlight?: number
  boughtAgain?: number
}

/** Does some work in a dataset of this name, kills the victim midway, and recovers as a user would. */
export type Trial = (victim: Victim, dataset: string) => Promise<Outcome>

/** Starts a command on the stage's data folder. */
export function start(
  { wb: { env }, temporary = tmpdir() }: { wb: Workbench; temporary?: string },
  ...args: string[]
) {
  const child = spawn(
    process.execPath,
    [path.join(packageRoot, 'bin/verievol.js'), ...args, '--json'],
    {
      env: {
        VERIEVOL_HOME: env.home,
        DATABASE_URL: env.databaseUrl,
        TMPDIR: temporary,
        OPENAI_BASE_URL: env.baseUrl,
        VERIEVOL_MODEL: env.model,
        NODE_ENV: 'production',
      },
    },
  )
  const end = () => child.kill('SIGKILL')
  process.on('exit', end)
  const errors = text(child.stderr)
  const firstLine = once(createInterface(child.stdout), 'line')
  const ended = once(child, 'close').finally(() => process.off('exit', end))
  async function fail(): Promise<never> {
    throw new Error(`verievol ${args.join(' ')} failed: ${await errors}`)
  }
  return {
    child,
    ended,
    succeeded: async () => (await ended)[0] === 0 || fail(),
    /** What it prints once it is ready. */
    ready: async () => JSON.parse((await Promise.race([firstLine, ended.then(fail)]))[0]),
    stop: () => (child.kill('SIGINT'), ended),
  }
}
export type Started = ReturnType<typeof start>

/** Gives the time of the kill. */
export async function kill({ wb }: Stage, victim: Victim, started: Started): Promise<number> {
  const killedAt = performance.now()
  if (victim === 'engine') {
    process.kill(readAddress(wb.env.home)!.pid, 'SIGKILL')
  } else {
    started.child.kill('SIGKILL')
    await started.ended
  }
  return killedAt
}

/** For the benchmark's own queries, whose connections die with the engine too. */
export const query = <T>({ wb }: Stage, work: () => Promise<T>): Promise<T> =>
  patiently(wb.db, work, AbortSignal.timeout(60_000))
