import { InputError } from '@/core/errors'
import type { Source } from '../importer'

type Mark = 'point' | 'comma'

/** Numbers that can be read with one decimal mark only. */
const ONLY: Record<Mark, RegExp> = {
  comma:
    /^-?(?:0,\d+|\d+,(?:\d\d?|\d{4,})|\d{4,},\d+|\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,})%?$/,
  point:
    /^-?(?:0\.\d+|\d+\.(?:\d\d?|\d{4,})|\d{4,}\.\d+|\d{1,3}(?:,\d{3})+\.\d+|\d{1,3}(?:,\d{3}){2,})%?$/,
}
const EITHER = /^-?[1-9]\d{0,2}[.,]\d{3}%?$/
const TWO_YEARS = /^(?:1[5-9]|20)\d\d,(?:1[5-9]|20)\d\d$/

/** Spreadsheets may group digits with spaces, and put the minus sign last. */
const ungrouped = (text: string) =>
  text
    .replace(/^-?[1-9]\d{0,2}(?:[ \u00a0\u202f]\d{3})+(?:[.,]\d+)?-?$/, (all) =>
      all.replace(/\s/g, ''),
    )
    .replace(/^(\d[\d.,]*)-$/, '-$1')

const withPoint = (text: string) =>
  ONLY.comma.test(text) || EITHER.test(text) ? text.replaceAll('.', '').replace(',', '.') : text

/**
 * Gives the reader of a table's numbers. A spreadsheet that separates cells with semicolons mostly
 * writes 47,6 for 47.6, which elsewhere is a list; and there 1.200 may be twelve hundred.
 */
function decimalReader({ head, separator, options, note }: Source): (text: string) => string {
  const cells = separator ? head.flatMap(Object.values) : []
  const shows = (mark: Mark) =>
    cells.some((cell) => typeof cell === 'string' && ONLY[mark].test(ungrouped(cell)))
  const mark = options.decimal ?? (shows('point') || !separator ? 'point' : undefined)
  if (mark) return mark === 'comma' ? withPoint : (text) => text

  if (separator === ';' && shows('comma')) {
    note(
      'Numbers were read with a decimal comma: 2,5 is 2.5. If those are lists, give --decimal point.',
    )
    return (text) => {
      if (TWO_YEARS.test(text))
        throw new InputError(
          `"${text}" may be two years or one number. Put a space after the comma, or give --decimal comma.`,
        )
      return withPoint(text)
    }
  }
  return (text) => {
    if (ONLY.comma.test(text) || (EITHER.test(text) && (separator === ';' || shows('comma'))))
      throw new InputError(
        `The file does not show whether a comma or a point marks decimals, so "${text}" can be read in two ways. Give --decimal comma or --decimal point.`,
      )
    return text
  }
}

/** Gives what rewrites a number of this table in the usual way, and leaves other text alone. */
export function numberReader(source: Source): (text: string) => string {
  const read = decimalReader(source)
  if (!source.separator) return read
  return (text) => {
    // One digit in brackets names a statement, and with a comma it is a point.
    if (/^\((?:\d{2,}|\d+\.\d+)\)$/.test(text))
      throw new InputError(
        `"${text}" may be a negative number. Write it with a minus sign, or without brackets.`,
      )
    return read(ungrouped(text))
  }
}
