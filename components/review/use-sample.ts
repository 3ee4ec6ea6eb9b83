import {
  queryOptions,
  skipToken,
  useQueries,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query'
import { useEffect } from 'react'
import { useTRPC } from '../shell/api'
import { imageUrl } from '../ui/picture'
import { isBeingVerified } from './sample'

const FRESH_MS = 30_000
const FOLLOW_MS = 500

const pictureQuery = (hash: string) =>
  queryOptions({
    queryKey: ['picture', hash],
    async queryFn() {
      const response = await fetch(imageUrl(hash))
      // A canvas decodes an <img> again, on the main thread, when it first draws it.
      return createImageBitmap(await response.blob())
    },
    staleTime: Infinity,
    gcTime: 60_000,
    retry: false,
  })

/** A sample with its images decoded, so that it can be painted whole in one frame. */
export function useSample(dataset: string, id: number | undefined) {
  const query = useQuery(
    useTRPC().review.sample.queryOptions(id === undefined ? skipToken : { dataset, id }, {
      staleTime: FRESH_MS,
      refetchInterval: ({ state }) =>
        state.data && isBeingVerified(state.data) ? FOLLOW_MS : false,
    }),
  )
  const hashes = [...new Set(query.data?.images.map(({ hash }) => hash))]
  const loads = useQueries({ queries: hashes.map(pictureQuery) })
  return {
    query,
    sample: loads.some(({ isPending }) => isPending) ? undefined : query.data,
    pictures: new Map(hashes.map((hash, index) => [hash, loads[index]?.data])),
    reloadPictures: () => loads.forEach(({ refetch }) => void refetch()),
  }
}

interface Prefetching {
  afterMs?: number
  onDone?: (done: true) => void
}

/** Loads these samples one by one, so that a verdict or a lease never waits behind them all. */
export function usePrefetch(
  dataset: string,
  ids: number[],
  { afterMs, onDone }: Prefetching,
): void {
  const [trpc, queries] = [useTRPC(), useQueryClient()]
  const listed = JSON.stringify(ids)
  useEffect(() => {
    let wanted = true
    async function load() {
      for (const id of JSON.parse(listed) as number[]) {
        if (!wanted) return
        const sample = await queries
          .fetchQuery(trpc.review.sample.queryOptions({ dataset, id }, { staleTime: FRESH_MS }))
          // A failure is shown when the sample's turn comes.
          .catch(() => undefined)
        for (const { hash } of sample?.images ?? []) void queries.prefetchQuery(pictureQuery(hash))
      }
      onDone?.(true)
    }
    const timer = setTimeout(load, afterMs)
    return () => {
      clearTimeout(timer)
      wanted = false
    }
  }, [dataset, listed, afterMs, onDone, trpc, queries])
}
