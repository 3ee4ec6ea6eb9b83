import { filterQuery, type SampleFilter } from '../samples/sample-filter'

const withQuery = (path: string, query: URLSearchParams) =>
  String(query) ? `${path}?${query}` : path

export const datasetPath = (dataset: string): string => `/datasets/${encodeURIComponent(dataset)}`

export const samplesPath = (dataset: string, filter: SampleFilter = {}): string =>
  withQuery(`${datasetPath(dataset)}/samples`, filterQuery(filter))

export function reviewPath(dataset: string, filter: SampleFilter = {}, sample?: number): string {
  const query = filterQuery(filter)
  if (sample !== undefined) query.set('sample', String(sample))
  return withQuery(`${datasetPath(dataset)}/review`, query)
}

export const runsPath = (dataset: string): string => `${datasetPath(dataset)}/runs`

export const runPath = (dataset: string, run: number): string => `${runsPath(dataset)}/${run}`

export const releasesPath = (dataset: string): string => `${datasetPath(dataset)}/releases`

/** With `against`, the release is compared with that one in place of the one before it. */
export const releasePath = (dataset: string, release: string, against?: string): string =>
  withQuery(
    `${releasesPath(dataset)}/${encodeURIComponent(release)}`,
    new URLSearchParams(against ? { against } : {}),
  )

export const auditPath = (dataset: string, query: Record<string, string> = {}): string =>
  withQuery(`${datasetPath(dataset)}/audit`, new URLSearchParams(query))

export const drawPath = (dataset: string, audit: number): string => `${auditPath(dataset)}/${audit}`

export const importPath = (dataset: string): string =>
  withQuery('/datasets', new URLSearchParams({ into: dataset }))
