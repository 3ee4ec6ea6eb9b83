import { z } from 'zod'
import { facetNames, sampleFilterSchema } from '@/core/browse/filter'
import { boundsOf } from '@/core/browse/range'
import { parseSearch } from '@/core/browse/search'
import { containing } from '@/server/db/containing'
import type { Prisma } from '@/server/db/generated/client'
import type { Db, Tx } from '@/server/db/types'
import { indexIfBuilt } from '../browse/current-index'
import { facets, type Facet } from '../browse/facets'
import { findDataset } from '../datasets'

export { sampleFilterSchema }

type Where = Prisma.SampleWhereInput

/** Up to this many hits are named by id. More lie close enough together for a scan to page them. */
const LISTED_HITS = 5000

/** Some of a dataset's samples: a list, a count, a review queue, a re-run or an export. */
export const selectionSchema = z.object({ dataset: z.string(), filter: sampleFilterSchema })
export type Selection = z.infer<typeof selectionSchema>

function holding(term: string): Where {
  const text = containing(term)
  return { OR: [{ question: text }, { seed: { sourceId: text } }] }
}

async function searchWhere(db: Db | Tx, datasetId: number, search: string): Promise<Where> {
  const index = await indexIfBuilt(db, datasetId)
  const hits = index?.select({ search })
  if (index && hits && hits.length <= LISTED_HITS) return { id: { in: index.idsOf(hits) } }
  const { terms, id } = parseSearch(search)
  return { OR: [...(terms ? [{ AND: terms.map(holding) }] : []), ...(id ? [{ id }] : [])] }
}

/** Callers may add conditions beside its two keys, `datasetId` and `AND`. */
export async function samplesWhere(db: Db | Tx, { dataset, filter }: Selection) {
  const datasetId = (await findDataset(db, dataset)).id
  const { search, confidence, passRate, image, seed, ids } = filter
  const AND: Where[] = facetNames.flatMap((name) =>
    filter[name] === undefined ? [] : (facets[name] as Facet<unknown>).where(filter[name]),
  )
  if (confidence) AND.push({ confidence: boundsOf(confidence) })
  if (passRate) AND.push({ passRate: boundsOf(passRate) })
  if (image) AND.push({ seed: { images: { has: image } } })
  if (seed) AND.push({ seedId: seed })
  if (ids) AND.push({ id: { in: ids } })
  if (search) AND.push(await searchWhere(db, datasetId, search))
  return { datasetId, AND } satisfies Where
}
