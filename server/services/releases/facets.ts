import { InputError } from '@/core/errors'
import { among, facetLists, UNSTATED, type Facet, type Policy } from '@/core/release/policy'
import { Counter, type Counts } from '@/core/release/summary'
import { Prisma } from '@/server/db/generated/client'
import type { Db } from '@/server/db/types'
import { findDataset } from '../datasets'

const firstOf = (...columns: string[]) =>
  Prisma.raw(`coalesce(${columns.map((column) => `nullif(trim(${column}), '')`).join(', ')})`)

/** Over a sample `s` and its `seed`. Sources name themselves in a column that the import kept. */
export const facetSql = {
  source: firstOf(
    `seed.extra ->> 'source'`,
    `seed.extra ->> 'data_source'`,
    `seed.extra ->> 'dataset'`,
  ),
  licence: firstOf('seed.licence'),
  topic: firstOf('s.topic', `seed.extra ->> 'topic'`, `seed.extra ->> 'subject'`),
} satisfies Record<Facet, Prisma.Sql>

const MOST_OFFERED = 200

const facets = Object.keys(facetLists) as Facet[]

/** The names that a policy can use, each with its number of samples. */
async function facetsOf(db: Db, datasetId: number): Promise<Record<Facet, Counts>> {
  const groups = await db.$queryRaw<(Record<Facet, string | null> & { count: number })[]>`
    SELECT ${facetSql.source} AS source, ${facetSql.licence} AS licence, ${facetSql.topic} AS topic,
      count(*)::int AS count
    FROM "Sample" s JOIN "Seed" seed ON seed.id = s."seedId"
    WHERE s."datasetId" = ${datasetId} GROUP BY 1, 2, 3`
  function countsOf(facet: Facet) {
    const counter = new Counter()
    for (const group of groups) counter.add(group[facet] ?? UNSTATED, group.count)
    return counter.list()
  }
  return { source: countsOf('source'), licence: countsOf('licence'), topic: countsOf('topic') }
}

/** What a form can offer. */
export async function policyChoices(db: Db, dataset: string) {
  const datasetId = (await findDataset(db, dataset)).id
  const simulated = await db.sample.count({ where: { datasetId, simulated: true }, take: 1 })
  const { source, licence, topic } = await facetsOf(db, datasetId)
  const [sources, licences, topics] = [source, licence, topic].map((all) =>
    all.slice(0, MOST_OFFERED),
  )
  return { source: sources!, licence: licences!, topic: topics!, simulated: simulated > 0 }
}

/** A misspelt name would filter nothing, and pass on what was meant to stay behind. */
export async function checkNames(db: Db, datasetId: number, policy: Policy): Promise<void> {
  const namedIn = (facet: Facet) => facetLists[facet].flatMap((list) => policy[list])
  if (facets.every((facet) => namedIn(facet).length === 0)) return
  const found = await facetsOf(db, datasetId)
  for (const facet of facets) {
    const known = found[facet].map(({ name }) => name)
    const isKnown = among([...known, UNSTATED])
    const unknown = namedIn(facet).find((name) => !isKnown(name))
    if (unknown !== undefined)
      throw new InputError(
        `No sample has the ${facet} “${unknown}”. This dataset has: ${known.slice(0, 20).join(', ') || 'no samples'}.`,
      )
  }
}
