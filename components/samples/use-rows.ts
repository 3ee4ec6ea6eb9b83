import { useQueries, type UseQueryResult } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { PAGE_ROWS, type View } from '@/core/browse/filter'
import { useTRPC, type Outputs } from '../shell/api'

/** A page is fetched once it has been near for this long, so that a dragged scrollbar asks for none. */
const SETTLE_MS = 60
/** Rows beyond those in view that are fetched ahead. */
const LEAD = 20

type Page = UseQueryResult<Outputs['samples']['page'], { message: string }>

const combine = (results: Page[]) => ({
  pages: results.map(({ data }) => data?.rows),
  // A row can have moved to another page between two requests.
  loaded: [
    ...new Map(results.flatMap(({ data }) => data?.rows ?? []).map((r) => [r.id, r])).values(),
  ],
  failed: results.find(({ error }) => error),
})

/** The pages that hold the rows from `first` to `last`, wherever in the list those are. */
export function useRows(dataset: string, { filter, sort }: View, first: number, last: number) {
  const trpc = useTRPC()
  const from = Math.floor(Math.max(0, first - LEAD) / PAGE_ROWS)
  const to = Math.floor((last + LEAD) / PAGE_ROWS)
  const [settled, setSettled] = useState(from)
  useEffect(() => {
    const timer = setTimeout(setSettled, SETTLE_MS, from)
    return () => clearTimeout(timer)
  }, [from])

  const { pages, ...rest } = useQueries({
    queries: Array.from({ length: to - from + 1 }, (_, index) =>
      trpc.samples.page.queryOptions(
        { dataset, filter, sort, cursor: (from + index) * PAGE_ROWS },
        { enabled: Math.abs(from - settled) <= 1 },
      ),
    ),
    combine,
  })
  const at = (index: number) => pages[Math.floor(index / PAGE_ROWS) - from]?.[index % PAGE_ROWS]
  return { ...rest, at }
}
