'use client'

import { usePathname } from 'next/navigation'
import { useCallback, useEffect, useState } from 'react'
import { Layer } from '../ui/layer'
import { Loading } from '../ui/placeholder'
import { SamplesScreen } from './samples-screen'

/** The list, over a review screen that has the samples in sight drawn and ready to be opened. */
export function SamplesOrReview({ dataset }: { dataset: string }) {
  const [review, setReview] = useState<typeof import('../review/review-screen')>()
  useEffect(() => void import('../review/review-screen').then(setReview), [])
  const [likely, setLikely] = useState<number[]>([])

  const isRouted = usePathname().endsWith('/review')
  const [opened, setOpened] = useState<URLSearchParams>()
  if (opened && isRouted) setOpened(undefined)
  const open = useCallback((href: string) => {
    // Given its own state back, the router takes no notice. The review screen tells it once painted.
    history.pushState(history.state, '', href)
    setOpened(new URLSearchParams(location.search))
    addEventListener('popstate', () => setOpened(undefined), { once: true })
  }, [])

  const reviewing = isRouted || opened !== undefined
  return (
    <div className="relative flex-1">
      {!isRouted && (
        <Layer shown={!reviewing}>
          <SamplesScreen dataset={dataset} onOpen={open} onLikely={setLikely} />
        </Layer>
      )}
      <Layer shown={reviewing}>
        {review ? (
          <review.default
            dataset={dataset}
            query={opened}
            standby={reviewing ? undefined : likely}
          />
        ) : (
          reviewing && <Loading what="the queue" />
        )}
      </Layer>
    </div>
  )
}
