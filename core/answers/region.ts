import { different, equal, type Comparison } from './comparison'

export type Box = [left: number, top: number, right: number, bottom: number]

const EDGES = ['left', 'top', 'right', 'bottom']
const DEFAULT_OVERLAP = 0.5

/** Reads four numbers in that order, or named edges in any order. Null for a cell or a span. */
export function parseBox(text: string): Box | null {
  const named = EDGES.map(
    (edge) => new RegExp(`${edge}"? ?[:=] ?(\\d*\\.?\\d+)`, 'i').exec(text)?.[1],
  )
  const listed = /^[\d.,()[\] ]+$/.test(text) ? (text.match(/\d*\.?\d+/g) ?? []) : []
  const edges = named.every(Boolean) ? named : listed
  return edges.length === 4 ? (edges.map(Number) as Box) : null
}

export const areaOf = ([left, top, right, bottom]: Box) =>
  Math.max(0, right - left) * Math.max(0, bottom - top)

export function compareBoxes(a: Box, b: Box, minOverlap = DEFAULT_OVERLAP): Comparison {
  const shared = areaOf(a.map((edge, i) => (i < 2 ? Math.max : Math.min)(edge, b[i]!)) as Box)
  const overlap = shared / (areaOf(a) + areaOf(b) - shared)
  const reason = `The boxes share ${Math.round(overlap * 100)}% of their joint area.`
  return overlap >= minOverlap ? equal(reason) : different(reason)
}
