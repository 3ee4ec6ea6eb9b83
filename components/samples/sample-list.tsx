import { functionalUpdate, useTable, type RowSelectionState } from '@tanstack/react-table'
import { useEffect, useMemo, useRef, useState } from 'react'
import type { Dispatch, KeyboardEvent, SetStateAction } from 'react'
import type { SortKey, View } from '@/core/browse/filter'
import { queuePath } from '../review/queue-address'
import { useKeys } from '../review/use-keys'
import { Button } from '../ui/button'
import { Notice } from '../ui/notice'
import { columns, features } from './columns'
import { ListFooter } from './list-footer'
import { CARD_HEIGHT, CARD_WIDTH, Headings, ROW_HEIGHT, SampleItem } from './sample-item'
import { useLikely } from './use-likely'
import { useRowWindow } from './use-row-window'
import { useRows } from './use-rows'
import { changeView } from './use-view'

export interface Opener {
  onOpen: (href: string) => void
  /** Given the samples that may be opened next, likeliest first. */
  onLikely: (ids: number[]) => void
}

interface Props extends Opener {
  dataset: string
  view: View
  total: number
  topRow: number
  /** Of the space that the list has, in pixels. */
  width: number
  ticked: RowSelectionState
  onTick: Dispatch<SetStateAction<RowSelectionState>>
}

/** Every sample of a view, as a table or a grid. Only those in sight are fetched and drawn. */
export function SampleList({ dataset, view, total, topRow, width, ticked, ...props }: Props) {
  const { onTick, onOpen, onLikely } = props
  const grid = view.layout === 'grid'
  const across = grid ? Math.max(1, Math.floor(width / CARD_WIDTH)) : 1
  const lineHeight = grid ? CARD_HEIGHT : ROW_HEIGHT
  const scroller = useRef<HTMLDivElement>(null)
  const rows = useRowWindow(scroller, { total, across, lineHeight, start: topRow })
  const { loaded, at, failed } = useRows(dataset, view, rows.first, rows.last)

  const count = rows.last + 1 - rows.first
  const sighted = Array.from({ length: count }, (_, index) => at(rows.first + index)?.id)
  const pointAt = useLikely(sighted, onLikely)

  const { sort } = view
  const sorting = useMemo(() => (sort ? [{ id: sort.by, desc: sort.descending }] : []), [sort])
  const table = useTable({
    features,
    columns,
    data: loaded,
    getRowId: ({ id }) => String(id),
    manualSorting: true,
    enableMultiSort: false,
    sortDescFirst: false,
    state: { sorting, rowSelection: ticked },
    onRowSelectionChange: onTick,
    onSortingChange(update) {
      const [next] = functionalUpdate(update, sorting)
      changeView({ sort: next && { by: next.id as SortKey, descending: next.desc } })
    },
  })
  const rowAt = (index: number) => table.getRowModel().rowsById[String(at(index)?.id)]

  const [focused, setFocused] = useState(-1)
  const inSight = focused >= rows.first && focused <= rows.last
  /** The row that takes the focus as soon as it has been fetched and drawn. */
  const awaited = useRef<number>(undefined)
  useEffect(() => {
    const link = scroller.current?.querySelector<HTMLElement>(`[data-row="${awaited.current}"] a`)
    if (!link) return
    link.focus({ preventScroll: true })
    awaited.current = undefined
  })
  function moveTo(row: number, align: 'start' | 'auto' = 'auto') {
    awaited.current = rows.clamp(row)
    rows.goTo(row, align)
    // Keys must go on reaching the list while the row is on its way.
    scroller.current?.focus({ preventScroll: true })
  }
  const enter = () => moveTo(inSight ? focused : rows.first)
  useKeys({ j: enter, k: enter })

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const from = awaited.current ?? (inSight ? focused : rows.first)
    const screenful = Math.max(across, rows.last + 1 - rows.first - across)
    const step = {
      j: 1,
      k: -1,
      arrowright: 1,
      arrowleft: -1,
      arrowdown: across,
      arrowup: -across,
      pagedown: screenful,
      pageup: -screenful,
      home: -total,
      end: total,
    }[event.key.toLowerCase()]
    if (step) moveTo(from + step)
    else if (event.key.toLowerCase() === 'x') rowAt(from)?.toggleSelected()
    else return
    event.preventDefault()
  }

  return (
    <>
      {!grid && <Headings headers={table.getFlatHeaders()} />}
      <div
        ref={scroller}
        tabIndex={-1}
        onKeyDown={onKeyDown}
        className="min-h-0 flex-1 overflow-y-auto outline-none [scrollbar-gutter:stable]"
      >
        <ul aria-label="Samples" className="relative" style={{ height: rows.height }}>
          {rows.items.map(({ row: index, place, top }) => {
            const row = rowAt(index)
            const share = 100 / across
            return (
              <li
                key={index}
                data-row={index}
                aria-posinset={index + 1}
                aria-setsize={total}
                onFocus={() => (setFocused(index), pointAt(row?.original.id))}
                onPointerEnter={() => pointAt(row?.original.id)}
                className="absolute"
                style={{ top, height: lineHeight, left: `${place * share}%`, width: `${share}%` }}
              >
                {row ? (
                  <SampleItem
                    row={row}
                    href={queuePath({ dataset, ...view }, row.original.id)}
                    grid={grid}
                    onOpen={onOpen}
                    tabbable={index === (inSight ? focused : rows.first)}
                  />
                ) : (
                  <span className="absolute inset-2 rounded-md bg-ink/4" />
                )}
              </li>
            )
          })}
        </ul>
      </div>
      {failed && (
        <Notice
          tone="bad"
          action={
            <Button small onClick={() => failed.refetch()}>
              Try again
            </Button>
          }
        >
          {failed.error?.message}
        </Notice>
      )}
      <ListFooter rows={rows} total={total} onJump={(row) => moveTo(row, 'start')} />
    </>
  )
}
