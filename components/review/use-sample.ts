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
      const picture = new Image()
      picture.src = imageUrl(hash)
      await picture.decode()
      return picture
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

export function usePrefetch(dataset: string, ids: number[]): void {
  const [trpc, queries] = [useTRPC(), useQueryClient()]
  useEffect(() => {
    for (const id of ids) {
      queries
        .fetchQuery(trpc.review.sample.queryOptions({ dataset, id }, { staleTime: FRESH_MS }))
        .then(({ images }) =>
          images.forEach(({ hash }) => queries.prefetchQuery(pictureQuery(hash))),
        )
        // A failure is shown when the sample's turn comes.
        .catch(() => {})
    }
  }, [dataset, ids, trpc, queries])
}
