import { useInfiniteQuery } from '@tanstack/react-query'
import { useEffect, useMemo, useState } from 'react'
import type { SampleFilter } from '../samples/sample-filter'
import { useTRPC } from '../shell/api'

/** More ids are fetched when this few are left on either side. */
const LOW_WATER = 20
const PREFETCHED = 5

/**
 * A filter's samples as they stood when they were first listed. A verdict may take a sample out of
 * the filter, but never out of the queue, so that K and undo find it where it was.
 */
export function useQueue(dataset: string, filter: SampleFilter, sample: number | undefined) {
  const [start] = useState(sample)
  const [offset, setOffset] = useState(0)
  const query = useInfiniteQuery(
    useTRPC().review.queue.infiniteQueryOptions(
      { dataset, filter, start },
      {
        getNextPageParam: (page) => page.next,
        getPreviousPageParam: (page) => page.previous,
        staleTime: Infinity,
        gcTime: 0,
      },
    ),
  )
  const { data, hasNextPage, hasPreviousPage, isFetching, fetchNextPage, fetchPreviousPage } = query
  const ids = useMemo(() => data?.pages.flatMap((page) => page.ids) ?? [], [data])
  const opening = data?.pages.find((page) => page.opening)?.opening
  const origin = opening ? ids.indexOf(opening.start) : 0
  const index = origin + offset

  useEffect(() => {
    if (isFetching) return
    if (hasNextPage && ids.length - index < LOW_WATER) void fetchNextPage()
    else if (hasPreviousPage && index < LOW_WATER) void fetchPreviousPage()
  }, [ids, index, isFetching, hasNextPage, hasPreviousPage, fetchNextPage, fetchPreviousPage])

  const position = (opening?.before ?? 0) + offset + 1
  // One place past the last sample is the end of the queue.
  const moveTo = (target: number) => setOffset(Math.max(0, Math.min(ids.length, target)) - origin)
  return {
    query,
    current: ids[index],
    upcoming: useMemo(() => ids.slice(index + 1, index + 1 + PREFETCHED), [ids, index]),
    position,
    // A run that is under way adds samples.
    total: Math.max(opening?.total ?? 0, position - index - 1 + ids.length),
    isEmpty: data !== undefined && !ids.length,
    isFinished: ids.length > 0 && index === ids.length && !hasNextPage,
    next: () => moveTo(index + 1),
    previous: () => moveTo(index - 1),
    goTo: (id: number) => moveTo(ids.indexOf(id)),
  }
}

export type Queue = ReturnType<typeof useQueue>
