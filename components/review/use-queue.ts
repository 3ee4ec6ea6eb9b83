import { skipToken, useInfiniteQuery, useQuery } from '@tanstack/react-query'
import { useCallback, useEffect, useMemo, useState } from 'react'
import { useTRPC } from '../shell/api'
import type { QueueName } from './queue-address'
import { useClaims, useLeasing } from './use-claims'
import { useStateFor } from './use-state-for'

/** More ids are fetched when this few are left on either side. */
const LOW_WATER = 20
const PREFETCHED = 5
/** How far ahead one request looks for samples that are free. */
const LOOK_AHEAD = 100

const asListed = { staleTime: Infinity, gcTime: 0 }

/** A queue as a reviewer entered it. */
export interface Opening {
  /** Null while the screen is shut. */
  path: string | null
  name: QueueName
  start: number | undefined
}

/**
 * A filter's samples as they stood when they were first listed. A verdict may take a sample out of
 * the filter, but never out of the queue, so that K and undo find it where it was. Moving on passes
 * over the samples that other reviewers have open or have finished.
 */
export function useQueue({ path, name, start }: Opening) {
  const trpc = useTRPC()
  const [moved, setPlace] = useStateFor<{ offset: number; seeking: boolean } | null>(name, null)
  const place = moved ?? { offset: 0, seeking: start === undefined }
  /** A sample from outside the queue, which keeps its place meanwhile. */
  const [visited, visit] = useStateFor<number | undefined>(name, undefined)
  const [counting, setCounting] = useState<QueueName>()
  const startCounting = useCallback(() => setCounting(name), [name])
  const { leases, claims, unanswered } = useClaims(name)
  const query = useInfiniteQuery(
    trpc.review.queue.infiniteQueryOptions(path ? { ...name, start } : skipToken, {
      getNextPageParam: (page) => page.next,
      getPreviousPageParam: (page) => page.previous,
      ...asListed,
    }),
  )
  const { data, hasNextPage, hasPreviousPage, isFetching, fetchNextPage, fetchPreviousPage } = query
  const ids = useMemo(() => data?.pages.flatMap((page) => page.ids) ?? [], [data])
  const first = data?.pages.find((page) => page.opening)
  const opening = first?.opening
  const origin = opening ? ids.indexOf(opening.start) : 0

  const isTaken = (id: number | undefined) =>
    id !== undefined && (claims.get(id)?.status ?? 'yours') !== 'yours'
  let found = origin + place.offset
  while (place.seeking && isTaken(ids[found])) found++
  const index = found
  const here = ids[index]
  if (place.seeking && here !== undefined && (claims.has(here) || unanswered)) {
    setPlace({ offset: index - origin, seeking: false })
  }

  const wanted = useMemo(
    () => [...(visited ? [visited] : []), ...ids.slice(index, index + LOOK_AHEAD)],
    [ids, index, visited],
  )
  useLeasing(leases, wanted, opening?.purpose ?? 'review')

  useEffect(() => {
    if (isFetching) return
    if (hasNextPage && ids.length - index < LOW_WATER) void fetchNextPage()
    else if (hasPreviousPage && index < LOW_WATER) void fetchPreviousPage()
  }, [ids, index, isFetching, hasNextPage, hasPreviousPage, fetchNextPage, fetchPreviousPage])

  const isLong = Boolean(first?.previous ?? first?.next)
  const counted = useQuery(
    trpc.review.extent.queryOptions(
      opening && isLong && counting === name ? { ...name, start: opening.start } : skipToken,
      asListed,
    ),
  )
  const before = first?.previous ? counted.data?.before : first && origin
  const after = first?.next ? counted.data?.after : 0

  const moveTo = (target: number, seeking = false) => {
    visit(undefined)
    // One place past the last sample is the end of the queue.
    setPlace({ offset: Math.min(ids.length, target) - origin, seeking })
  }
  const earlier = ids.findLastIndex((id, at) => at < index && !isTaken(id))
  const upcoming = wanted.slice(1).filter((id) => !isTaken(id))
  // A sample that was asked for by name shows at once, before its queue has come.
  const current = visited ?? (data || !path ? here : start)
  return {
    query,
    current,
    /** Whether the current sample is known to be this reviewer's, or was asked for by name. */
    isSettled: visited !== undefined || !place.seeking,
    claim: current === undefined ? undefined : claims.get(current),
    isVisiting: visited !== undefined,
    adjudicates: opening?.purpose === 'adjudicate',
    /** The next few samples, and the one that K returns to. */
    nearby: [...upcoming.slice(0, PREFETCHED), ...(earlier < 0 ? [] : [ids[earlier]!])],
    position: before === undefined ? undefined : before + index - origin + 1,
    // A run that is under way adds samples.
    total:
      before === undefined || after === undefined
        ? undefined
        : before + Math.max(after + 1, ids.length - origin),
    /** Counting a long queue would hold up its first samples, so it waits to be asked for. */
    startCounting,
    withOthers: [...claims.values()].filter(({ status }) => status === 'leased').length,
    isEmpty: data !== undefined && !ids.length,
    isFinished: !visited && ids.length > 0 && index === ids.length && !hasNextPage,
    hasPrevious: visited !== undefined || earlier >= 0,
    next: () => moveTo(visited ? index : index + 1, !visited),
    previous: () => moveTo(visited ? index : earlier),
    goTo: (id: number) => (ids.includes(id) ? moveTo(ids.indexOf(id)) : visit(id)),
    visit: (id: number) => visit(id === here ? undefined : id),
    leave: leases.releaseAll,
  }
}

export type Queue = ReturnType<typeof useQueue>
