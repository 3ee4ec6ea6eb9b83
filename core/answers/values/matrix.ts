import { call, type Expression } from '../maths/expression'
import { parseChain } from '../maths/parse'
import { quantity, type Matrix, type Value } from './value'

const MATRIX =
  /[([]?\\begin\{(?:[pbB]?matrix|smallmatrix|array)\}(?:\{[lcr| ]+\})?((?:(?!\\begin).)*?)\\end\{\w+\}[)\]]?/
/** Entries stay unevaluated, so only small matrices have a product short enough to store. */
const MOST_ROWS = 4

type Grid = Expression[][]

/** Reads a matrix, a multiple of one, or the sum, difference or product of two. */
export function parseMatrix(text: string, parseCell: (text: string) => Value): Matrix | null {
  if (!text.includes('\\begin')) return null
  const [before, first, between, second, ...after] = text.split(MATRIX).map((part) => part.trim())
  const read = (body = '') =>
    body
      .split('\\\\')
      .filter((row) => row.trim())
      .map((row) => row.split('&').map((cell) => parseCell(cell.trim())))
  const rows = read(first)
  if (rows.length === 0 || after.length > 1 || after[0] || (second ? before : between)) return null
  if (!before && !second) return { type: 'matrix', rows }
  const left = gridOf(rows)
  const grid =
    left && (second ? combined(left, between!, gridOf(read(second))) : scaled(before!, left))
  return grid && { type: 'matrix', rows: grid.map((row) => row.map((cell) => quantity(cell))) }
}

function gridOf(rows: Value[][]): Grid | null {
  const width = rows[0]?.length ?? 0
  const grid = rows.map((row) =>
    row.flatMap((cell) => (cell.type === 'quantity' && !cell.unit ? [cell.amount] : [])),
  )
  const isWhole = grid.every((row, i) => row.length === width && rows[i]!.length === width)
  return isWhole && width > 0 && Math.max(width, rows.length) <= MOST_ROWS ? grid : null
}

function scaled(text: string, grid: Grid): Grid | null {
  // The sum of `1 + 2 M` is no factor.
  const chain = /.[+-]/.test(text) ? null : parseChain(text === '-' ? '-1' : text)
  if (!chain || chain.relators.length > 0) return null
  return grid.map((row) => row.map((cell) => call('multiply', chain.sides[0]!, cell)))
}

function combined(a: Grid, sign: string, b: Grid | null): Grid | null {
  if (!b) return null
  if (sign === '+' || sign === '-') {
    if (a.length !== b.length || a[0]!.length !== b[0]!.length) return null
    const name = sign === '+' ? 'add' : 'subtract'
    return a.map((row, i) => row.map((cell, j) => call(name, cell, b[i]![j]!)))
  }
  if (!/^(?:\\cdot|\\times)?$/.test(sign) || a[0]!.length !== b.length) return null
  return a.map((row) =>
    b[0]!.map((_, j) =>
      row.map((cell, k) => call('multiply', cell, b[k]![j]!)).reduce((x, y) => call('add', x, y)),
    ),
  )
}
