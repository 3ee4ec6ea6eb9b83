import { ImageOff } from 'lucide-react'
import { useLayoutEffect, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { Button } from '../ui/button'
import { Kbd } from '../ui/kbd'
import { Empty } from '../ui/placeholder'
import { FigureCanvas, type Pictures } from './figure-canvas'
import {
  boxOf,
  FITTED,
  focusOn,
  layOut,
  panned,
  zoomAt,
  type Size,
  type View,
} from './figure-geometry'
import { showingOf, type SentSample } from './sample'
import { KeyButton } from './key-button'
import { sideLooks, useSpotlight } from './spotlight'
import type { Drawing } from './use-drawing'
import { onArrows, useKeys } from './use-keys'
import { useStateFor } from './use-state-for'

/** Measured again before each showing is painted, since its crops take more or less of the pane. */
function useSize(showing: string) {
  const [size, setSize] = useState<Size | null>(null)
  const ref = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    const element = ref.current
    if (!element) return
    function measure() {
      const { clientWidth: width, clientHeight: height } = element!
      setSize((last) =>
        last?.width === width && last.height === height ? last : { width, height },
      )
    }
    // At once, or a pane that was resized out of sight would show for a frame at its old size.
    const observer = new ResizeObserver(() => flushSync(measure))
    measure()
    observer.observe(element)
    return () => observer.disconnect()
  }, [showing])
  return [size, ref] as const
}

function Legend() {
  const sides = new Set(useSpotlight().findings.map(({ side }) => side))
  return [...sides].map((side) => (
    <span key={side} className="flex items-center gap-1.5 whitespace-nowrap">
      <span
        className="h-2.5 w-4 border-[1.5px]"
        style={{ borderColor: sideLooks[side].colour, borderStyle: sideLooks[side].line }}
      />
      {sideLooks[side].name}
    </span>
  ))
}

interface Props {
  sample: SentSample
  drawing: Drawing
  pictures: Pictures
  overlays: boolean
  onOverlays: () => void
}

export function Figure({ sample, drawing, pictures, overlays, onOverlays }: Props) {
  const { images } = sample
  const { findings, selected, select } = useSpotlight()
  const [size, sizeRef] = useSize(showingOf(sample))
  /** `selection` follows the selected box as the reviewer steps through them. */
  const [framing, setFraming] = useStateFor<View | 'selection'>(showingOf(sample), FITTED)

  const placements = size ? layOut(images, size) : []
  const box = selected && boxOf(selected.region, placements)
  const view = framing !== 'selection' ? framing : box && size ? focusOn(box, size) : FITTED

  function toggleZoom() {
    if (view !== FITTED || !size) return setFraming(FITTED)
    if (!findings.length) {
      return setFraming(zoomAt(FITTED, { x: size.width / 2, y: size.height / 2 }, 2))
    }
    select(selected?.number ?? 1)
    setFraming('selection')
  }
  const pans = view !== FITTED && size && !drawing.active
  useKeys({
    z: toggleZoom,
    o: onOverlays,
    ...(pans && onArrows((by) => setFraming(panned(view, by, size)))),
  })

  if (!images.length) {
    return (
      <Empty icon={ImageOff} title="No image">
        Import the source again with its images to see this sample’s figure.
      </Empty>
    )
  }
  return (
    <>
      <div className="relative min-h-40 flex-1">
        <div
          ref={sizeRef}
          role="img"
          aria-label={`The figure, at ${Math.round(view.zoom * 100)}% zoom`}
          className={`absolute inset-0 overflow-hidden ${drawing.active ? 'cursor-crosshair' : 'cursor-grab active:cursor-grabbing'}`}
        >
          {size && size.width > 0 && (
            <FigureCanvas
              {...{ size, placements, pictures, view, drawing }}
              overlays={overlays || drawing.active}
              onView={setFraming}
            />
          )}
        </div>
      </div>
      <div className="flex h-8 shrink-0 items-center gap-1 pr-1.5 pl-3 text-xs text-soft">
        <div className="flex h-4.5 min-w-0 flex-1 flex-wrap gap-x-3 overflow-hidden">
          {drawing.active ? (
            <span role="status" className="truncate text-ink">
              Drag, or use the arrows; Shift resizes.
            </span>
          ) : (
            <Legend />
          )}
        </div>
        <KeyButton
          small
          variant="quiet"
          shortcut="G"
          disabled={drawing.isFull}
          onPress={drawing.toggle}
        >
          {drawing.active ? 'Done' : 'Draw'}
        </KeyButton>
        <Button small variant="quiet" onClick={toggleZoom}>
          <Kbd>Z</Kbd> {view === FITTED ? 'Zoom' : 'Fit'}
        </Button>
        <Button small variant="quiet" disabled={!findings.length} onClick={onOverlays}>
          <Kbd>O</Kbd>{' '}
          <span>
            {overlays ? 'Hide' : 'Show'}
            <span className="max-xl:sr-only"> boxes</span>
          </span>
        </Button>
      </div>
    </>
  )
}
