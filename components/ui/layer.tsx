import { createContext, useContext, useLayoutEffect, useRef } from 'react'
import type { ReactNode, RefObject } from 'react'

/** Matches all that lies in a layer which is not shown. */
export const OFFSTAGE = '[data-offstage] *'

// A ref, so that showing a layer renders nothing inside it again.
const LayerContext = createContext<RefObject<HTMLElement | null> | null>(null)

/** Gives a test, for event handlers, of whether the caller is out of sight. */
export function useIsOffstage(): () => boolean {
  const layer = useContext(LayerContext)
  return () => Boolean(layer?.current?.closest('[data-offstage]'))
}

/**
 * Fills its positioned parent. While not shown, it keeps its layout and is out of reach of the
 * pointer, the focus and screen readers. React's Activity would drop the layout and the canvases.
 */
export function Layer({ shown, children }: { shown: boolean; children: ReactNode }) {
  const ref = useRef<HTMLDivElement>(null)
  // Browsers lay such content out only when it is measured.
  useLayoutEffect(() => void ref.current?.firstElementChild?.getBoundingClientRect(), [])
  return (
    <LayerContext value={ref}>
      <div ref={ref} data-offstage={!shown || undefined} aria-hidden={!shown} className="layer">
        {children}
      </div>
    </LayerContext>
  )
}
