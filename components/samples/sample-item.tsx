import { FlexRender, type Header, type Row } from '@tanstack/react-table'
import clsx from 'clsx'
import { ArrowDown, ArrowUp } from 'lucide-react'
import Link from 'next/link'
import type { PointerEvent } from 'react'
import { SimulatedBadge } from '../ui/badge'
import { Thumbnail } from '../ui/picture'
import { Answer, Question, type Features, type Sample } from './columns'
import { StateBadge, VerdictBadge } from './standing'

export const ROW_HEIGHT = 74
export const CARD_HEIGHT = 260
export const CARD_WIDTH = 232

// A narrow window has no room for the last two columns.
const tracks = clsx(
  'grid items-center gap-3 pr-4 pl-10',
  'grid-cols-[5rem_minmax(0,1fr)_5.5rem_10.5rem_7rem] max-xl:*:nth-[n+6]:hidden',
  'xl:grid-cols-[5rem_minmax(0,1fr)_7rem_10.5rem_8rem_5.25rem_4.5rem]',
)

export function Headings({ headers }: { headers: Header<Features, Sample, unknown>[] }) {
  return (
    <div
      className={clsx(
        tracks,
        'caption h-8 shrink-0 overflow-y-hidden border-b [scrollbar-gutter:stable]',
      )}
    >
      {headers.map(({ id, column }, index) => {
        const title = String(column.columnDef.header)
        if (!column.getCanSort()) return <span key={id}>{title}</span>
        const sorted = column.getIsSorted()
        const Arrow = sorted === 'desc' ? ArrowDown : ArrowUp
        return (
          <button
            key={id}
            type="button"
            aria-label={`Sort by ${title.toLowerCase()}`}
            aria-pressed={Boolean(sorted)}
            onClick={column.getToggleSortingHandler()}
            className={clsx(
              'flex items-center gap-0.5 whitespace-nowrap hover:text-ink',
              sorted && 'text-ink',
              index > 4 && 'justify-end',
            )}
          >
            {title}
            {sorted && <Arrow className="size-3 shrink-0" />}
          </button>
        )
      })}
    </div>
  )
}

function Card({ sample }: { sample: Sample }) {
  return (
    <>
      <Thumbnail hash={sample.image} width={400} className="h-36 w-full" />
      <span className="flex h-5 shrink-0 items-center gap-1 overflow-hidden">
        <VerdictBadge verdict={sample.verdict} imported={sample.imported} />
        {sample.simulated && <SimulatedBadge compact />}
        <StateBadge state={sample.state} overridden={false} />
        <span className="flex-1 truncate text-right font-medium">
          <Answer sample={sample} />
        </span>
      </span>
      <span className="min-h-0 flex-1">
        <Question sample={sample} />
      </span>
    </>
  )
}

/** A finger may be about to scroll, and a modifier asks for another tab. */
const isPlainPress = (event: PointerEvent) =>
  event.pointerType === 'mouse' &&
  event.button === 0 &&
  !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)

interface Props {
  row: Row<Features, Sample>
  href: string
  grid: boolean
  /** Tab stops at one sample only, or it would never leave the list. */
  tabbable: boolean
  onOpen: (href: string) => void
}

export function SampleItem({ row, href, grid, tabbable, onOpen }: Props) {
  const tabIndex = tabbable ? 0 : -1
  const ticked = row.getIsSelected()
  return (
    <>
      <Link
        href={href}
        prefetch={false}
        onNavigate={(navigation) => {
          navigation.preventDefault()
          onOpen(href)
        }}
        onPointerDown={(event) => isPlainPress(event) && onOpen(href)}
        tabIndex={tabIndex}
        className={clsx(
          'h-full -outline-offset-2',
          grid ? 'flex flex-col gap-1.5 rounded-lg p-2' : [tracks, 'border-b'],
          ticked ? 'bg-accent/6' : 'hover:bg-sunken',
        )}
      >
        {grid ? (
          <Card sample={row.original} />
        ) : (
          row.getAllCells().map((cell) => (
            <span key={cell.id}>
              <FlexRender cell={cell} />
            </span>
          ))
        )}
      </Link>
      <label
        className={clsx(
          'absolute top-0 left-0 grid w-10 place-items-center',
          grid ? 'h-10 scheme-light' : 'h-full',
        )}
      >
        <input
          type="checkbox"
          aria-label={`Tick sample ${row.id}`}
          tabIndex={tabIndex}
          checked={ticked}
          onChange={row.getToggleSelectedHandler()}
          className="size-3.5 accent-action"
        />
      </label>
    </>
  )
}
