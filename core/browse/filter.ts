import { z } from 'zod'
import { contractKindSchema } from '@/core/answers/contract'
import { errorTypeSchema, stateSchema, verdictSchema } from '@/core/review/review'
import { storable } from '@/core/storable'
import { checkNameSchema } from '@/core/trace/checks'
import { imageHashSchema } from '@/core/trace/region'
import { rangeSchema } from './range'

/** Ticked rows travel in addresses, and Node refuses a request with over 16 kB of headers. */
export const MAX_TICKED = 500
export const MAX_SEARCH = 300

const name = z.string().overwrite(storable).min(1)
const id = z.int32().positive()

/** The steps of the funnel that are no single column. */
export const stageSchema = z.enum(['selected', 'verification', 'sft', 'rl'])
export type Stage = z.infer<typeof stageSchema>

/** The filters whose values are counted. */
const facetShape = {
  verdict: verdictSchema,
  state: stateSchema,
  check: checkNameSchema,
  stage: stageSchema,
  route: name,
  operator: name,
  contract: contractKindSchema,
  round: z.int32().nonnegative(),
  run: id,
  flag: name,
  reviewed: z.enum(['yes', 'no']),
  reviewer: name,
  error: errorTypeSchema,
  origin: z.enum(['imported', 'simulated']),
}
export type FacetName = keyof typeof facetShape
export const facetNames = Object.keys(facetShape) as FacetName[]

export const rangeNames = ['confidence', 'passRate'] as const
export type RangeName = (typeof rangeNames)[number]

/** A sample is listed when it meets every entry. */
export const sampleFilterSchema = z
  .object({
    search: z.string().overwrite(storable).trim().max(MAX_SEARCH),
    ...facetShape,
    confidence: rangeSchema,
    passRate: rangeSchema,
    image: imageHashSchema,
    seed: id,
    ids: z.array(id).min(1).max(MAX_TICKED),
  })
  .partial()
export type SampleFilter = z.infer<typeof sampleFilterSchema>

export const sortKeys = ['id', 'verdict', 'state', 'operator', 'round', ...rangeNames] as const
export type SortKey = (typeof sortKeys)[number]

export const sortSchema = z.object({ by: z.enum(sortKeys), descending: z.boolean() })
export type Sort = z.infer<typeof sortSchema>
export const BY_ID: Sort = { by: 'id', descending: false }

export const layoutSchema = z.enum(['table', 'grid'])

export const viewSchema = z.object({
  filter: sampleFilterSchema,
  sort: sortSchema.optional(),
  layout: layoutSchema.optional(),
})
export type View = z.infer<typeof viewSchema>

/** Rows to a page of samples. */
export const PAGE_ROWS = 50
