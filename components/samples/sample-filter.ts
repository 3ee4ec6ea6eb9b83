import { z } from 'zod'
import {
  layoutSchema,
  sampleFilterSchema,
  sortSchema,
  type SampleFilter,
  type View,
} from '@/core/browse/filter'
import { describeEntry, entriesOf } from './filter-labels'

export type { SampleFilter }

/** A row's id, as an address holds it. */
export const idParameter = z.coerce.number().pipe(z.int32().positive())

function valueOf(name: string, text: string): unknown {
  if (name === 'ids') return text.split(',').map(Number)
  return ['round', 'run', 'seed'].includes(name) ? Number(text) : text
}

/** Parameters that make no sense are left out. */
function readFilter(query: URLSearchParams): SampleFilter {
  const entries = Object.entries(sampleFilterSchema.shape).flatMap(([name, schema]) => {
    const text = query.get(name)?.trim()
    const value = text ? schema.safeParse(valueOf(name, text)).data : undefined
    return value === undefined ? [] : [[name, value]]
  })
  return Object.fromEntries(entries)
}

export const filterQuery = (filter: SampleFilter) => new URLSearchParams(entriesOf(filter))

export const describeFilter = (filter: SampleFilter): string =>
  entriesOf(filter).map(describeEntry).join(' · ') || 'All samples'

export function readView(query: URLSearchParams): View {
  const sort = query.get('sort') ?? ''
  return {
    filter: readFilter(query),
    sort: sortSchema.safeParse({ by: sort.replace(/^-/, ''), descending: sort[0] === '-' }).data,
    layout: layoutSchema.safeParse(query.get('layout')).data,
  }
}

export const sortText = ({ by, descending }: NonNullable<View['sort']>): string =>
  `${descending ? '-' : ''}${by}`

/** The same view always gives the same text, whatever the order of its filter's keys. */
export function viewQuery({ filter, sort, layout }: View): string {
  const query = filterQuery(readFilter(filterQuery(filter)))
  if (sort) query.set('sort', sortText(sort))
  if (layout === 'grid') query.set('layout', layout)
  return String(query)
}
