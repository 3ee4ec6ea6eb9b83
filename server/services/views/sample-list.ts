import { setTimeout as sleep } from 'node:timers/promises'
import { facetNames, PAGE_ROWS, type FacetName, type Sort } from '@/core/browse/filter'
import { decisionSchema, stateSchema, verdictSchema } from '@/core/review/review'
import type { Db } from '@/server/db/types'
import type { Workbench } from '@/server/workbench'
import { openSelection } from '../browse/open-selection'
import { withheldFrom } from '../browse/withheld'
import { findDataset } from '../datasets'
import type { Reviewing } from '../review/blind'
import { reviewPolicy } from '../review/policy'
import { samplesWhere, type Selection } from './sample-filter'

const SEED_PAGE = 100
/** A row shows two lines of its question. */
const EXCERPT = 600
/** How long a page waits for an index that is being built, where it can do without. */
const PATIENCE_MS = 300

export const isImported = (attempt: { origin: string } | null): boolean =>
  attempt !== null && attempt.origin !== 'native'

interface PageRequest extends Selection {
  sort?: Sort
  /** How many rows lie before the page. */
  cursor?: number | null
}

/** The page's ids, and one more if there is a next page. */
async function pageIds(db: Db, { sort, cursor, ...selection }: PageRequest): Promise<number[]> {
  const [skip, take] = [cursor ?? 0, PAGE_ROWS + 1]
  const opening = openSelection(db, selection)
  const opened = await (sort || selection.filter.search
    ? opening
    : Promise.race([opening, sleep(PATIENCE_MS, undefined, { ref: false })]))
  if (!opened) {
    const where = await samplesWhere(db, selection)
    const select = { id: true }
    const rows = await db.sample.findMany({ where, select, orderBy: { id: 'asc' }, skip, take })
    return rows.map(({ id }) => id)
  }
  const { index, filter } = opened
  const slots = index.select(filter)
  return index.idsOf((sort ? index.sort(slots, sort) : slots).subarray(skip, skip + take))
}

export async function samplePage({ db, reviewer }: Reviewing, request: PageRequest) {
  const ids = await pageIds(db, request)
  const samples = await db.sample.findMany({
    where: { id: { in: ids.slice(0, PAGE_ROWS) } },
    select: {
      id: true,
      datasetId: true,
      question: true,
      operator: true,
      round: true,
      verdict: true,
      failedChecks: true,
      state: true,
      answer: true,
      decision: true,
      overridden: true,
      simulated: true,
      confidence: true,
      passRate: true,
      flags: true,
      doubts: true,
      seed: { select: { sourceId: true, images: true } },
      currentAttempt: { select: { origin: true } },
    },
  })
  samples.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
  const withheld = samples[0] ? await withheldFrom(db, reviewer, samples[0].datasetId, ids) : []
  const rows = samples.map(({ datasetId, seed, currentAttempt, flags, doubts, ...sample }) => ({
    ...sample,
    withheld: withheld.includes(sample.id),
    answer: withheld.includes(sample.id) ? null : sample.answer,
    question: sample.question.slice(0, EXCERPT),
    verdict: verdictSchema.parse(sample.verdict),
    state: stateSchema.parse(sample.state),
    decision: decisionSchema.nullable().parse(sample.decision),
    flags: [...new Set([...doubts, ...flags])],
    sourceId: seed.sourceId,
    image: seed.images[0],
    imported: isImported(currentAttempt),
  }))
  return { rows, next: ids.length > PAGE_ROWS ? (request.cursor ?? 0) + PAGE_ROWS : null }
}

export async function countSamples({ db }: Workbench, selection: Selection): Promise<number> {
  const { index, filter } = await openSelection(db, selection)
  return index.select(filter).length
}

export type Tally = { value: string; count: number }[]

const alphabet = new Intl.Collator('en', { numeric: true })

/** The commonest first. */
export const tallyOf = (counts: Map<string, number>): Tally =>
  Array.from(counts, ([value, count]) => ({ value, count })).sort(
    (a, b) => b.count - a.count || alphabet.compare(a.value, b.value),
  )

/** For each value of each facet, how many samples the list would hold if it were chosen. */
export async function sampleFacets({ db }: Workbench, selection: Selection) {
  const { index, filter } = await openSelection(db, selection)
  const listed = index.select(filter)
  const tallies = facetNames.map((name) => {
    const among =
      filter[name] === undefined ? listed : index.select({ ...filter, [name]: undefined })
    return [name, tallyOf(index.count(name, among))]
  })
  return Object.fromEntries(tallies) as Record<FacetName, Tally>
}

export async function seedPage(
  { db }: Workbench,
  { dataset, cursor }: { dataset: string; cursor?: number | null },
) {
  const datasetId = (await findDataset(db, dataset)).id
  const { blind } = await reviewPolicy(db, datasetId)
  const seeds = await db.seed.findMany({
    where: { datasetId, id: { gt: cursor ?? 0 } },
    select: {
      id: true,
      sourceId: true,
      question: true,
      choices: true,
      answer: true,
      images: true,
      missingImages: true,
    },
    orderBy: { id: 'asc' },
    take: SEED_PAGE,
  })
  const rows = seeds.map((seed) => ({
    ...seed,
    withheld: blind,
    answer: blind ? null : seed.answer,
  }))
  return { rows, next: rows[SEED_PAGE - 1]?.id ?? null }
}
