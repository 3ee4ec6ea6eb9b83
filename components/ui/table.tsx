import clsx from 'clsx'
import type { ReactNode } from 'react'

interface Props {
  headings: readonly string[]
  /** How many of the first columns hold text. The rest hold figures, and are set right. */
  texts?: number
  /** A row needs a key only where rows come and go. */
  rows: (ReactNode[] | { key: string | number; cells: ReactNode[] })[]
  /** Each row holds a link or a button with the class `row-link`, which fills it. */
  linked?: boolean
}

export function Table({ headings, rows, texts = 1, linked }: Props) {
  const look = (column: number) =>
    clsx(column >= texts ? 'text-right tabular-nums' : !linked && 'wrap-anywhere')
  const keyed = rows.map((row, key) => (Array.isArray(row) ? { key, cells: row } : row))
  return (
    <table className="data-table">
      <thead>
        <tr>
          {headings.map((heading, column) => (
            <th key={heading} className={look(column)}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {keyed.map(({ key, cells }) => (
          <tr key={key} className={clsx(linked && 'relative hover:bg-sunken')}>
            {cells.map((cell, column) => (
              <td key={column} className={look(column)}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
