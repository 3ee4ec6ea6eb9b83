import { BY_ID, facetNames, PAGE_ROWS, type FacetName, type Sort } from '@/core/browse/filter'
import { decisionSchema, stateSchema, verdictSchema } from '@/core/review/review'
import type { Workbench } from '@/server/workbench'
import type { Stores } from '../browse/current-index'
import type { ColumnName } from '../browse/facets'
import type { SampleIndex } from '../browse/sample-index'
import { openSelection, type Selection } from '../browse/selection'
import { findDataset } from '../datasets'
import { withheldFrom, type Reviewing } from '../review/blind'
import { reviewPolicy } from '../review/policy'

const SEED_PAGE = 100

export const isImported = (attempt: { origin: string } | null): boolean =>
  attempt !== null && attempt.origin !== 'native'

interface PageRequest extends Selection {
  sort?: Sort
  /** How many rows lie before the page. */
  cursor?: number | null
}

function rowAt(index: SampleIndex, slot: number) {
  const values = (name: ColumnName) => index.column(name).at(slot)
  const value = (name: ColumnName) => values(name)[0] ?? null
  const number = (name: ColumnName) => (value(name) === null ? null : Number(value(name)))
  const { id, question, sourceId, image, answer } = index.textsAt(slot)
  return {
    id,
    question,
    sourceId,
    image,
    answer,
    withheld: false,
    operator: value('operator'),
    round: Number(value('round')),
    verdict: verdictSchema.parse(value('verdict')),
    failedChecks: [...values('check')],
    state: stateSchema.parse(value('state')),
    decision: value('decision') === null ? null : decisionSchema.parse(value('decision')),
    overridden: value('overridden') !== null,
    simulated: values('origin').includes('simulated'),
    imported: values('origin').includes('imported'),
    confidence: number('confidence'),
    passRate: number('passRate'),
    flags: [...values('flag')],
  }
}

export async function samplePage(wb: Reviewing, { sort = BY_ID, ...request }: PageRequest) {
  const start = request.cursor ?? 0
  const end = start + PAGE_ROWS
  // One more than the page tells whether there is a next.
  const enough = sort.by === 'id' && !sort.descending ? end + 1 : undefined
  const { index, filter, policy } = await openSelection(wb, request, enough)
  const slots = index.sort(index.select(filter, enough), sort)
  const rows = Array.from(slots.subarray(start, end), (slot) => rowAt(index, slot))
  if (policy.blind) {
    const ids = rows.map(({ id }) => id)
    const withheld = await withheldFrom(wb, ids)
    for (const row of rows) {
      if (withheld.has(row.id)) Object.assign(row, { withheld: true, answer: null })
    }
  }
  return { rows, next: slots.length > end ? end : null }
}

export async function countSamples(wb: Stores, selection: Selection): Promise<number> {
  const { index, filter } = await openSelection(wb, selection)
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
export async function sampleFacets(wb: Stores, selection: Selection) {
  const { index, filter } = await openSelection(wb, selection)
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
