import { useEffect, useRef } from 'react'

/** Each holds a canvas the size of the figure pane. */
const MOST = 12
/** So that scrolling or sweeping past rows fetches none of their traces. */
const SETTLE_MS = { scroll: 200, pointer: 30 }

/**
 * Reports the samples that may be opened next: the one under the pointer or the focus, then those
 * in sight. Returns the function that is told where the pointer or the focus is.
 */
export function useLikely(sighted: (number | undefined)[], onLikely: (ids: number[]) => void) {
  const listed = JSON.stringify(sighted.filter(Boolean).slice(0, MOST))
  const timer = useRef<number>(undefined)
  useEffect(() => {
    timer.current = window.setTimeout(onLikely, SETTLE_MS.scroll, JSON.parse(listed))
    return () => clearTimeout(timer.current)
  }, [listed, onLikely])

  return (id: number | undefined) => {
    if (id === undefined) return
    const ids = [...new Set([id, ...(JSON.parse(listed) as number[])])]
    clearTimeout(timer.current)
    timer.current = window.setTimeout(onLikely, SETTLE_MS.pointer, ids)
  }
}
