import { indexOfLetter } from '../../letters'
import type { Json, JsonObject } from '../../records'
import { byField, cellsOf, IMAGE_COLUMN, isEmpty, OPTION_COLUMN, plain } from '../columns'
import type { Columns, Field } from '../columns'

export interface SplitRow {
  cells: Record<Field, Json>
  /** The column that each filled field came from. */
  from: Partial<Record<Field, string>>
  extra: JsonObject
}

/** The columns of one series, from its first member up to its first gap. */
function series(names: readonly string[], placeOf: (plainName: string) => number | undefined) {
  const byPlace = new Map(names.map((name) => [placeOf(plain(name)), name]))
  const found: string[] = []
  for (let place = byPlace.has(0) ? 0 : 1; byPlace.has(place); place++)
    found.push(byPlace.get(place)!)
  return found
}

function optionColumns(names: readonly string[], answer: Json): string[] {
  const found = series(names, (name) => {
    const [, marked, letter] = OPTION_COLUMN.exec(name) ?? []
    const mark = marked ?? letter
    if (mark) return /\d/.test(mark) ? Number(mark) : indexOfLetter(mark)
  })
  // Columns a and b may be the quantities of a problem, unless the answer is a letter.
  const areOptions =
    !/^[a-z]$/.test(found[0] ?? '') || (typeof answer === 'string' && indexOfLetter(answer) >= 0)
  return found.length > 1 && areOptions && !/^b$/i.test(found[0]!.trim()) ? found : []
}

/** Kept as they are, since only a part of them becomes the seed. */
const KEPT: readonly Field[] = ['conversation', 'reply']

/** A row's value for each field, and all its other columns. */
export function splitRow(row: JsonObject, columns: Columns): SplitRow {
  const rest = new Map(Object.entries(row))
  const byName = new Map(cellsOf(row).map((cell) => [plain(cell[0]), cell]))
  const from: SplitRow['from'] = {}
  const cells = byField((field): Json => {
    for (const column of columns[field]) {
      const [name, value] = byName.get(column) ?? []
      if (name === undefined || value === undefined) continue
      if (!KEPT.includes(field)) rest.delete(name)
      if (isEmpty(value)) continue
      from[field] = name
      return value
    }
    return null
  })
  const take = (names: string[]) =>
    names.length > 0 ? names.map((name) => (rest.delete(name), row[name] ?? null)) : null
  if (columns.choices.length > 0)
    cells.choices ??= take(optionColumns([...rest.keys()], cells.answer))
  if (columns.images.length > 0)
    cells.images ??= take(series([...rest.keys()], (name) => Number(IMAGE_COLUMN.exec(name)?.[1])))
  return { cells, from, extra: Object.fromEntries(rest) }
}
