'use client'

import dynamic from 'next/dynamic'
import { Loading } from '../ui/placeholder'

/** Konva needs a browser. Loading the whole screen with it means no sample shows without its figure. */
export const ReviewLoader = dynamic(() => import('./review-screen'), {
  ssr: false,
  loading: () => <Loading what="the queue" />,
})
