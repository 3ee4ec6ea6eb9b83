import { queryOptions, skipToken, useQuery, useQueryClient } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { useTRPC } from '../shell/api'
import { imageUrl } from '../ui/picture'
import type { Pictures } from './figure-canvas'
import { isBeingVerified, type SentSample } from './sample'

const FOLLOW_MS = 500
/** Work that the sample on screen does not need waits this long, so that it is painted first. */
const AFTER_PAINT_MS = 50
/** A sample that was loaded longer ago is asked for again when it comes on screen. */
const JUST_LOADED_MS = 500
/** The same, for one that is only being made ready. */
const FRESH_MS = 30_000
/** Between two samples that are made ready, which leaves room for keys and scrolling. */
const BREATH_MS = 25

// A canvas decodes an <img> again, on the main thread, when it first draws it.
const decoded = async (hash: string) =>
  createImageBitmap(await (await fetch(imageUrl(hash))).blob())

export const areWhole = (pictures: Pictures): boolean => [...pictures.values()].every(Boolean)

/** A sample's images, decoded. One that fails is left undefined. */
export function picturesQuery(sample: SentSample | undefined) {
  const hashes = sample?.images.map(({ hash }) => hash)
  const entryOf = async (hash: string) =>
    [hash, await decoded(hash).catch(() => undefined)] as const
  return queryOptions({
    queryKey: ['pictures', hashes],
    queryFn: hashes
      ? async (): Promise<Pictures> => new Map(await Promise.all(hashes.map(entryOf)))
      : skipToken,
    staleTime: ({ state }) => (state.data && areWhole(state.data) ? Infinity : 0),
    gcTime: 10_000,
  })
}

/** The sample for the screen, once its images are decoded, so that it is painted whole. */
export function useSample(dataset: string, id: number | undefined) {
  const [trpc, queries] = [useTRPC(), useQueryClient()]
  const query = useQuery(
    trpc.review.sample.queryOptions(id === undefined ? skipToken : { dataset, id }, {
      staleTime: Infinity,
      refetchOnWindowFocus: 'always',
      refetchInterval: ({ state }) =>
        state.data && isBeingVerified(state.data) ? FOLLOW_MS : false,
    }),
  )
  useEffect(() => {
    if (id === undefined) return
    const options = trpc.review.sample.queryOptions({ dataset, id }, { staleTime: JUST_LOADED_MS })
    const timer = setTimeout(() => queries.prefetchQuery(options), AFTER_PAINT_MS)
    return () => clearTimeout(timer)
  }, [dataset, id, trpc, queries])

  const { data: pictures } = useQuery(picturesQuery(query.data))
  return { query, sample: pictures && query.data, isWhole: Boolean(pictures && areWhole(pictures)) }
}

const sleep = (ms: number) => new Promise((resume) => setTimeout(resume, ms))

/**
 * Loads these samples one by one, so that a verdict or a lease never waits behind them all, and
 * gives those that have come. It takes no lease.
 */
export function useSamplesAhead(dataset: string, ids: number[], onDone?: () => void): SentSample[] {
  const [trpc, queries] = [useTRPC(), useQueryClient()]
  const [loaded, setLoaded] = useState<SentSample[]>([])
  const listed = JSON.stringify(ids)
  useEffect(() => {
    const ids = JSON.parse(listed) as number[]
    let wanted = true
    async function load() {
      await sleep(AFTER_PAINT_MS)
      for (const id of ids) {
        if (!wanted) return
        const sample = await queries
          .fetchQuery(trpc.review.sample.queryOptions({ dataset, id }, { staleTime: FRESH_MS }))
          // A failure is shown when the sample's turn comes.
          .catch(() => undefined)
        if (!sample) continue
        await queries.prefetchQuery(picturesQuery(sample))
        if (!wanted) return
        setLoaded((all) => {
          const others = all.filter((other) => other.id !== id && ids.includes(other.id))
          return all.includes(sample) && others.length === all.length - 1
            ? all
            : [...others, sample]
        })
        await sleep(BREATH_MS)
      }
      if (wanted) onDone?.()
    }
    void load()
    return () => void (wanted = false)
  }, [dataset, listed, onDone, trpc, queries])
  return loaded
}
