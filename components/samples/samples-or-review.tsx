'use client'

import { usePathname } from 'next/navigation'
import { useEffect, useState } from 'react'
import { ReviewLoader } from '../review/review-loader'
import { SamplesScreen } from './samples-screen'

/** The list opens a sample by changing the address alone, so that no request stands in between. */
export function SamplesOrReview({ dataset }: { dataset: string }) {
  const reviewing = usePathname().endsWith('/review')
  const [loaded, setLoaded] = useState<typeof import('../review/review-screen')>()
  useEffect(() => void import('../review/review-screen').then(setLoaded), [])
  const Review = loaded?.default ?? ReviewLoader
  return reviewing ? <Review dataset={dataset} /> : <SamplesScreen dataset={dataset} />
}
