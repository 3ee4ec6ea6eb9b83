import { MAX_REGIONS } from '@/core/review/review'
import type { ImageRef, Region } from '@/core/trace/region'
import { centreOf, nudged } from './figure-geometry'
import { useKeys } from './use-keys'
import { useStateFor } from './use-state-for'

const NONE: Region[] = []
const arrows = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] }

/** The boxes that a reviewer draws, with the pointer or the arrow keys, for their next review. */
export function useDrawing({ id, images }: { id: number; images: ImageRef[] }) {
  const [regions, setRegions] = useStateFor(id, NONE)
  /** While drawing, how many boxes there were before the one in hand. */
  const [kept, setKept] = useStateFor<number | null>(id, null)
  const active = kept !== null
  const shape = (region: Region) => setRegions([...regions.slice(0, kept ?? 0), region])
  const stop = () => setKept(null)

  function nudge([x, y]: number[], resizes: boolean) {
    const inHand = regions[kept!]
    shape(inHand ? nudged(inHand, { x: x!, y: y! }, resizes, images) : centreOf(images[0]!))
  }
  useKeys({
    backspace: regions.length > 0 && (() => (setRegions(regions.slice(0, -1)), stop())),
    ...(active && {
      enter: stop,
      escape: stop,
      ...Object.fromEntries(
        Object.entries(arrows).map(([key, by]) => [
          key,
          (event: KeyboardEvent) => nudge(by, event.shiftKey),
        ]),
      ),
    }),
  })

  return {
    regions,
    active,
    isFull: regions.length >= MAX_REGIONS && !active,
    shape,
    stop,
    toggle: () => setKept(active ? null : regions.length),
    clear: () => (setRegions(NONE), stop()),
  }
}

export type Drawing = ReturnType<typeof useDrawing>
