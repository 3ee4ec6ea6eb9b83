import { useRef } from 'react'
import { useKeys } from '../review/use-keys'
import { Button } from '../ui/button'
import { count } from '../ui/format'
import { Kbd } from '../ui/kbd'
import type { RowWindow } from './use-row-window'

const hints = [
  ['J K', 'move'],
  ['Enter', 'open'],
  ['X', 'tick'],
  ['V', 'layout'],
]

interface Props {
  rows: RowWindow
  total: number
  onJump: (row: number) => void
}

export function ListFooter({ rows: { first, last, before, after }, total, onJump }: Props) {
  const input = useRef<HTMLInputElement>(null)
  useKeys({ g: () => input.current?.select() })
  return (
    <div className="flex h-9 shrink-0 items-center gap-2 border-t px-4 text-xs whitespace-nowrap text-faint">
      <span className="tabular-nums">
        Rows {count(first + 1)}–{count(last + 1)} of {count(total)}
      </span>
      {before !== undefined && (
        <Button small variant="quiet" onClick={() => onJump(before)}>
          Back to {count(before + 1)}
        </Button>
      )}
      {after !== undefined && (
        <Button small variant="quiet" onClick={() => onJump(after)}>
          On to {count(after + 1)}
        </Button>
      )}
      <input
        ref={input}
        inputMode="numeric"
        aria-label="Go to row"
        placeholder="Go to row (G)"
        className="control mr-auto min-h-6 w-28 px-2 text-xs text-ink"
        onKeyDown={({ key, currentTarget }) => {
          const row = parseInt(currentTarget.value.replaceAll(/[\s,]/g, ''))
          if (key === 'Escape') currentTarget.blur()
          if (key !== 'Enter' || Number.isNaN(row)) return
          currentTarget.value = ''
          onJump(row - 1)
        }}
      />
      {hints.map(([keys, action]) => (
        <span key={keys} className="flex items-center gap-1 max-lg:hidden">
          <Kbd>{keys!}</Kbd> {action}
        </span>
      ))}
    </div>
  )
}
