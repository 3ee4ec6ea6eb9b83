import { useVirtualizer } from '@tanstack/react-virtual'
import clsx from 'clsx'
import { useEffect, useRef, type ReactNode } from 'react'
import { Button } from './button'
import { Notice } from './notice'

interface Props<Row> {
  label: string
  rows: Row[]
  rowHeight: number
  pages: {
    hasNextPage: boolean
    isFetching: boolean
    error: { message: string } | null
    fetchNextPage: () => unknown
  }
  className: string
  children: (row: Row) => ReactNode
}

/** Rows before the end at which the next page is asked for. */
const LEAD = 20

/** Draws only the rows in view, and fetches pages as the end comes near. */
export function VirtualList<Row extends { id: number }>(props: Props<Row>) {
  const { rows, rowHeight, pages } = props
  const scroller = useRef<HTMLDivElement>(null)
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoised
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 6,
  })
  const items = list.getVirtualItems()
  const nearEnd = (items.at(-1)?.index ?? 0) >= rows.length - LEAD
  const wantsMore = nearEnd && pages.hasNextPage && !pages.isFetching && !pages.error
  const { fetchNextPage } = pages
  useEffect(() => {
    if (wantsMore) fetchNextPage()
  }, [wantsMore, fetchNextPage, rows.length])

  return (
    <div ref={scroller} className={clsx('overflow-y-auto', props.className)}>
      <ul aria-label={props.label} className="relative" style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start }) => (
          <li
            key={rows[index]!.id}
            className="absolute inset-x-0 border-b last:border-b-0"
            style={{ top: start, height: rowHeight }}
          >
            {props.children(rows[index]!)}
          </li>
        ))}
      </ul>
      {pages.error && (
        <Notice
          tone="bad"
          action={
            <Button small onClick={() => fetchNextPage()}>
              Try again
            </Button>
          }
        >
          {pages.error.message}
        </Notice>
      )}
    </div>
  )
}
