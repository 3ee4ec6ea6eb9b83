import { useVirtualizer } from '@tanstack/react-virtual'
import { useEffect, useLayoutEffect, useState, type RefObject } from 'react'
import { notedTopRow, noteTopRow } from './use-view'

/** Browsers cap an element's height, Firefox at 17 million pixels, so a longer list has parts. */
const PART_LINES = 50_000
const NOTE_AFTER_MS = 200

interface Options {
  total: number
  /** Samples to a line. */
  across: number
  lineHeight: number
  /** The row to open on. */
  start: number
}

/** Which rows of a list of any length are in view. */
export function useRowWindow(
  scroller: RefObject<HTMLElement | null>,
  { total, across, lineHeight, start }: Options,
) {
  const partRows = PART_LINES * across
  const clamp = (row: number) => Math.max(0, Math.min(total - 1, row))
  const [target, setTarget] = useState({ row: start, align: 'start' as 'start' | 'auto' })
  const [laidOut, setLaidOut] = useState(across)
  if (laidOut !== across) {
    setLaidOut(across)
    setTarget({ row: notedTopRow(), align: 'start' })
  }
  const base = clamp(target.row) - (clamp(target.row) % partRows)
  const end = Math.min(total, base + partRows)
  const line = Math.floor((clamp(target.row) - base) / across)

  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoised
  const lines = useVirtualizer({
    count: Math.ceil((end - base) / across),
    getScrollElement: () => scroller.current,
    estimateSize: () => lineHeight,
    initialOffset: line * lineHeight,
    overscan: across > 1 ? 1 : 5,
  })
  useLayoutEffect(() => lines.scrollToIndex(line, { align: target.align }), [lines, line, target])

  const { startIndex = line, endIndex = line } = lines.range ?? {}
  const items = lines.getVirtualItems().flatMap(({ index, start: top }) =>
    Array.from({ length: across }, (_, place) => ({
      row: base + index * across + place,
      place,
      top,
    })),
  )
  const first = base + startIndex * across

  useEffect(() => {
    const timer = setTimeout(noteTopRow, NOTE_AFTER_MS, first)
    return () => clearTimeout(timer)
  }, [first])

  return {
    items: items.filter(({ row }) => row < end),
    height: lines.getTotalSize(),
    first,
    last: Math.min(end, base + (endIndex + 1) * across) - 1,
    /** The rows just outside this part, where there are any. */
    before: base > 0 ? base - 1 : undefined,
    after: end < total ? end : undefined,
    clamp,
    goTo: (row: number, align: 'start' | 'auto') => setTarget({ row: clamp(row), align }),
  }
}

export type RowWindow = ReturnType<typeof useRowWindow>
