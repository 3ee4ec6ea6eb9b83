import type { ReactNode } from 'react'

interface Props {
  headings: string[]
  rows: ReactNode[][]
  /** How many of the first columns hold text. The rest hold figures. */
  texts?: number
}

export function Table({ headings, rows, texts = 1 }: Props) {
  const look = (column: number) => (column < texts ? 'wrap-anywhere' : 'text-right tabular-nums')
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
        {rows.map((cells, row) => (
          <tr key={row}>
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
