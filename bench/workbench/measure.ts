import { readFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { messageOf } from '@/core/errors'
import { seededRandom } from '@/core/random'
import { checkExport, checkPage, matching } from './checks'
import type { Contestant, Query } from './contestant'
import type { Entry } from './corpus'
import { OPENING } from './prose'
import { timeReview } from './review'

const REPEATS = 9
/** A slow query is timed three times, and then no more once it has had this long. */
const ENOUGH_MS = 3000

/** Each makes a query that finds the given row, or nothing where the row does not suit. */
const queries = {
  routePage: ({ verdict, route }) => ({ verdict, route }),
  operatorPage: ({ verdict, operator }) => ({ verdict, operator }),
  wordSearch: ({ question }) => searchFor(OPENING.exec(question)?.[1]),
  chineseSearch: ({ question }) => searchFor(OPENING.exec(question)?.[2]),
} satisfies Record<string, (entry: Entry) => Query | undefined>
const searchFor = (search?: string) => (search ? { search } : undefined)

export type Figure =
  | keyof typeof queries
  | 'firstPage'
  | 'facets'
  | 'open'
  | 'next'
  | 'import'
  | 'export'
  | 'importMemory'
  | 'exportMemory'
  | 'serverMemory'

export interface Result extends Pick<Contestant, 'version' | 'method'> {
  rows: number
  figures: Partial<Record<Figure, number>>
  /** Operations that broke or gave a wrong result. They have no figure. */
  failures: string[]
}

export function median(times: readonly number[]): number {
  const sorted = times.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2
}

async function timed<T>(work: () => Promise<T>): Promise<[result: T, ms: number]> {
  const started = performance.now()
  return [await work(), performance.now() - started]
}

/** The median of some rounds that each give their time, after one to warm up. */
async function medianOf(round: (index: number) => Promise<number>): Promise<number> {
  await round(0)
  const times: number[] = []
  const isEnough = () => times.length >= 3 && times.reduce((a, b) => a + b) > ENOUGH_MS
  while (times.length < REPEATS && !isEnough()) times.push(await round(times.length + 1))
  return median(times)
}

function residentMegabytes(pid: number): number {
  try {
    return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024
  } catch {
    // A command can end between two readings.
    return 0
  }
}

export async function measure(
  contestant: Contestant,
  corpus: readonly Entry[],
  { seed, loadLimit }: { seed: number; loadLimit: number },
): Promise<Result> {
  const { version, method, pids, facets } = contestant
  const figures: Result['figures'] = {}
  const failures: string[] = []

  let memory: Figure = 'importMemory'
  const readMemory = () => {
    const megabytes = pids?.().reduce((sum, pid) => sum + residentMegabytes(pid), 0)
    if (megabytes) figures[memory] = Math.max(figures[memory] ?? 0, megabytes)
  }
  const reading = setInterval(readMemory, 100).unref()

  async function step(title: string, work: () => Promise<unknown>) {
    const fail = (error: unknown) => failures.push(`${title}: ${messageOf(error).slice(0, 600)}`)
    const [, ms] = await timed(() => work().catch(fail))
    console.error(`  ${title}: ${(ms / 1000).toFixed(1)} s`)
  }

  const { rows, seconds } = await contestant.load(loadLimit)
  console.error(`  import of ${rows} rows: ${seconds.toFixed(1)} s`)
  figures.import = rows / seconds
  const entries = corpus.slice(0, rows)

  memory = 'serverMemory'
  // From rows that every contestant has, so that all get the same queries.
  const drawn = seededRandom('queries', seed).shuffled(entries.slice(0, 500))
  for (const [name, queryFor] of Object.entries(queries)) {
    const asked = drawn.flatMap((entry): Query | [] => queryFor(entry) ?? [])
    await step(name, async () => {
      figures[name as Figure] = await medianOf(async (round) => {
        const [ids, ms] = await timed(() => contestant.page(asked[round]!))
        checkPage(ids, entries, asked[round]!)
        // The warm-up hides whatever an import leaves to do, such as building an index.
        figures.firstPage ??= ms
        return ms
      })
    })
  }
  if (facets) {
    await step('facets', async () => {
      figures.facets = await medianOf(async (round) => {
        const { verdict, route, operator } = drawn[round]!
        const [counts, ms] = await timed(() => facets({ verdict, route }))
        const due = matching(entries, { verdict, route, operator }).length
        if (counts[operator] !== due)
          throw new Error(`${operator} has ${counts[operator]}, for ${due}.`)
        return ms
      })
    })
  }
  await step('review', async () => {
    const { open, next } = await timeReview(contestant)
    Object.assign(figures, { open: median(open), next: median(next) })
  })

  memory = 'exportMemory'
  await step('export', async () => {
    const [file, ms] = await timed(contestant.exportAll).finally(() => clearInterval(reading))
    await checkExport(file, entries)
    await rm(file)
    figures.export = (1000 * rows) / ms
  })
  return { version, method, rows, figures, failures }
}
