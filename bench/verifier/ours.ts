import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { z } from 'zod'
import { readAddress } from '@/server/db/embedded/folder'
import { openDatabase } from '@/server/db/open'
import { packageRoot } from '@/server/package-files'
import { trueAnswer } from '@/server/practice/figures/question'
import type { Call } from './calls'
import { costOf, type Cost } from './cost'
import { writeJsonLines, type BenchSeed } from './seeds'
import { serveStandIn } from './stand-in'

export interface OurRun extends Cost {
  calls: Call[]
  accepted: number
}

/**
 * Runs a command on a database engine that starts and ends with it. The command would leave its
 * engine detached; started from here, the engine is a child, and its CPU is counted.
 */
async function verievol(folder: string, args: string[], baseUrl?: string): Promise<string> {
  const home = path.join(folder, 'home')
  const database = await openDatabase({ home })
  const engine = readAddress(home)!.pid
  try {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [path.join(packageRoot, 'bin/verievol.js'), ...args, '--dataset', 'bench', '--json'],
      {
        env: {
          ...process.env,
          DATABASE_URL: '',
          OPENAI_API_KEY: '',
          VERIEVOL_HOME: home,
          OPENAI_BASE_URL: baseUrl,
          VERIEVOL_MODEL: 'stand-in',
        },
      },
    )
    return stdout
  } finally {
    await database.close()
    while (existsSync(`/proc/${engine}`)) await sleep(10)
  }
}

/** Into a new data folder, so creating the database is part of the cost. */
export async function importSeeds(folder: string, seeds: readonly BenchSeed[]): Promise<Cost> {
  const file = path.join(folder, 'seeds.jsonl')
  const rows = seeds.map(({ tag, text, image, question }) => ({
    id: tag,
    question: text,
    answer: trueAnswer(question),
    image: path.relative(folder, image),
  }))
  await writeJsonLines(file, rows)
  return costOf(() => verievol(folder, ['import', file]))
}

export async function verifySeeds(
  folder: string,
  seeds: readonly BenchSeed[],
  { latencyMs, slots }: { latencyMs: number; slots: number },
): Promise<OurRun> {
  const { baseUrl, calls, close } = await serveStandIn(seeds, latencyMs)
  const args = `run verify --again --limit ${seeds.length} --concurrency ${slots}`.split(' ')
  let report = ''
  const cost = await costOf(async () => (report = await verievol(folder, args, baseUrl))).finally(
    close,
  )
  return { ...cost, calls, ...z.object({ accepted: z.int() }).parse(JSON.parse(report)) }
}
