import type { Dispatch, SetStateAction } from 'react'
import { MAX_REGIONS } from '@/core/review/review'
import type { ImageRef, Region } from '@/core/trace/region'
import { centreOf, nudged, type Point } from './figure-geometry'
import { onArrows, useKeys } from './use-keys'

export interface Sketch {
  sampleId: number
  regions: Region[]
  /** While drawing, how many boxes there were before the one in hand. */
  kept: number | null
}

export type SetSketch = Dispatch<SetStateAction<Sketch | undefined>>

const BLANK = { regions: [], kept: null }

/** The boxes that a reviewer draws, with the pointer or the arrow keys, for their next review. */
export function useDrawing(
  { id, images }: { id: number; images: ImageRef[] },
  sketch: Sketch | undefined,
  onSketch: SetSketch,
) {
  const { regions, kept }: Omit<Sketch, 'sampleId'> = sketch ?? BLANK
  const change = (part: Partial<Sketch>) =>
    onSketch((last) => ({ ...BLANK, ...last, ...part, sampleId: id }))
  const active = kept !== null
  const shape = (region: Region) => change({ regions: [...regions.slice(0, kept ?? 0), region] })
  const stop = () => change({ kept: null })

  function nudge(by: Point, resizes: boolean) {
    const inHand = regions[kept!]
    shape(inHand ? nudged(inHand, by, resizes, images) : centreOf(images[0]!))
  }
  useKeys({
    backspace: regions.length > 0 && (() => change({ regions: regions.slice(0, -1), kept: null })),
    ...(active && {
      enter: stop,
      escape: stop,
      ...onArrows((by, event) => nudge(by, event.shiftKey)),
    }),
  })

  return {
    regions,
    active,
    isFull: regions.length >= MAX_REGIONS && !active,
    shape,
    stop,
    toggle: () => change({ kept: active ? null : regions.length }),
  }
}

export type Drawing = ReturnType<typeof useDrawing>
