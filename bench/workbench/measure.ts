import { readFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import path from 'node:path'
import { messageOf } from '@/core/errors'
import { seededRandom } from '@/core/random'
import { timeWhile } from './busy'
import { checkExport, checkPage, matching } from './checks'
import type { Contestant, Loaded, Query } from './contestant'
import type { Entry } from './corpus'
import { OPENING } from './prose'
import { timeReview } from './review'
import { median, medianOf, timed } from './timing'

/** A peer exports in batches, at the same rate throughout, and would take minutes for all its rows. */
export const PEER_EXPORT_ROWS = 5000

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
  | `${'first' | 'restart'}${'Page' | 'Search'}`
  | `${'import' | 'run'}${'Page' | 'Verdict'}`
  | 'restart'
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

function residentMegabytes(pid: number): number {
  try {
    return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024
  } catch {
    // A command can end between two readings.
    return 0
  }
}

interface Round {
  /** The whole corpus. */
  entries: readonly Entry[]
  /** The first part, and the one to add now. */
  corpus: string
  part: string
  /** All that was loaded before, which this adds to. */
  loaded: Loaded
  seed: number
  loadLimit: number
}

/** Loads a further part into a contestant, and measures it with all that it then holds. */
export async function measure(contestant: Contestant, round: Round): Promise<Result> {
  const { version, method, own } = contestant
  const { loaded, part } = round
  const figures: Result['figures'] = {}
  const failures: string[] = []

  let memory: Figure | undefined = 'importMemory'
  const readMemory = () => {
    const megabytes = own?.pids().reduce((sum, pid) => sum + residentMegabytes(pid), 0)
    if (memory && megabytes) figures[memory] = Math.max(figures[memory] ?? 0, megabytes)
  }
  const reading = setInterval(readMemory, 100).unref()

  async function step(title: string, work: () => Promise<unknown>) {
    const fail = (error: unknown) => failures.push(`${title}: ${messageOf(error).slice(0, 600)}`)
    const [, ms] = await timed(() => work().catch(fail))
    console.error(`  ${title}: ${(ms / 1000).toFixed(1)} s`)
  }

  // From rows that every contestant has, so that all get the same queries, and new ones at each size.
  const drawn = seededRandom('queries', round.seed, path.basename(part)).shuffled(
    round.entries.slice(0, 500),
  )
  const added = await contestant.load(part, round.loadLimit - loaded.seconds)
  console.error(`  import of ${added.rows} rows: ${added.seconds.toFixed(1)} s`)
  const rows = (loaded.rows += added.rows)
  figures.import = rows / (loaded.seconds += added.seconds)
  const entries = round.entries.slice(0, rows)

  /** Times a query of that kind, on a row that none has had yet. */
  function asker(name: keyof typeof queries) {
    const asked = drawn.flatMap((entry): Query | [] => queries[name](entry) ?? [])
    return async () => {
      const query = asked.shift()!
      const [ids, ms] = await timed(() => contestant.page(query))
      checkPage(ids, entries, query)
      return ms
    }
  }
  const names = Object.keys(queries) as (keyof typeof queries)[]
  const ask = Object.fromEntries(names.map((name) => [name, asker(name)])) as Record<
    keyof typeof queries,
    () => Promise<number>
  >

  memory = 'serverMemory'
  // A warm-up would hide whatever an import leaves to do, such as building an index.
  await step('first requests', async () => {
    figures.firstPage = await ask.routePage()
    figures.firstSearch = await ask.wordSearch()
    await own?.facets({ verdict: 'accepted' })
  })
  for (const name of names)
    await step(name, async () => (figures[name] = await medianOf(ask[name])))
  if (own) {
    await step('facets', async () => {
      figures.facets = await medianOf(async (at) => {
        const { verdict, route, operator } = drawn[at]!
        const [counts, ms] = await timed(() => own.facets({ verdict, route }))
        const due = matching(entries, { verdict, route, operator }).length
        if (counts[operator] !== due)
          throw new Error(`${operator} has ${counts[operator]}, for ${due}.`)
        return ms
      })
    })
  }
  await step('review', async () => {
    const earlier = await contestant.storedVerdicts()
    const storedVerdicts = async () => (await contestant.storedVerdicts()) - earlier
    const { open, next } = await timeReview({ ...contestant, storedVerdicts })
    Object.assign(figures, { open: median(open), next: median(next) })
  })

  memory = 'exportMemory'
  await step('export', async () => {
    const due = own ? rows : Math.min(rows, PEER_EXPORT_ROWS)
    const [file, ms] = await timed(() => contestant.export(due))
    memory = undefined
    await checkExport(file, entries, due).finally(() => rm(file))
    figures.export = (1000 * due) / ms
  })
  clearInterval(reading)

  if (own) {
    const timeBusy = async (kind: 'import' | 'run') => {
      const work = await (kind === 'run' ? own.startRun() : own.startImport(round.corpus))
      const { page, verdict } = await timeWhile(work, ask.operatorPage, own.timeVerdict)
      Object.assign(figures, { [`${kind}Page`]: page, [`${kind}Verdict`]: verdict })
    }
    await step('during an import', () => timeBusy('import'))
    await step('during a run', () => timeBusy('run'))
    // Last, so that no tool of the run stays in the memory of the next size.
    await step('restart', async () => {
      figures.restart = await own.restart()
      figures.restartPage = await ask.routePage()
      figures.restartSearch = await ask.wordSearch()
      // Or the next import would be timed while the index is still being built.
      await own.facets({ verdict: 'accepted' })
    })
  }
  return { version, method, rows, figures, failures }
}
