import { InputError } from '@/core/errors'
import { storable } from '@/core/storable'
import { indexOfLetter } from '../letters'
import type { Json } from '../records'
import { isObject, unquoteJson } from './json'
import { packedImageName } from './image-names'
import { MAX_TEXT_LENGTH } from './limits'
import { letteredOptions } from './options'
import { pythonList } from './python-list'

export function textCell(cell: Json | undefined, what: string): string {
  if (cell == null) throw new InputError(`The ${what} is missing.`)
  if (typeof cell === 'object')
    throw new InputError(
      `The ${what} is ${Array.isArray(cell) ? 'a list' : 'an object'}, not text.`,
    )
  const text = String(cell)
  if (text.length > MAX_TEXT_LENGTH)
    throw new InputError(
      `The ${what} is longer than the limit of ${MAX_TEXT_LENGTH.toLocaleString('en')} characters.`,
    )
  return text
}

/** Text as it is stored: the same whichever system typed or saved it. */
export const wordsCell = (cell: Json | undefined, what: string): string =>
  storable(textCell(cell, what))
    .normalize()
    .replaceAll('\u00a0', ' ')
    .replace(/\r\n?/g, '\n')
    .trim()

const SPREADSHEET_ERROR = /^#(?:N\/A|(?:VALUE|REF|DIV\/0|NUM|NULL|SPILL)!|NAME\?|#{2,})$/

/** A list that went through a spreadsheet comes back as JSON, or as Python prints it. */
function unquoteList(cell: Json): Json {
  const value = unquoteJson(cell)
  return typeof value === 'string' ? (pythonList(value) ?? value) : value
}

export function answerCell(given: Json): string | null {
  // Only a list of quoted items: [1, 2] may be an interval, and is kept as it was written.
  const cell = typeof given === 'string' && /^\[\s*['"]/.test(given) ? unquoteList(given) : given
  if (cell === null || cell === 'NaN' || cell === 'nan') return null
  const items = [cell].flat().map((item) => wordsCell(item, 'answer'))
  const answer = textCell(items.length === 1 ? items[0] : `[${items.join(', ')}]`, 'answer')
  if (SPREADSHEET_ERROR.test(answer))
    throw new InputError(`The answer is the spreadsheet error ${answer}.`)
  return answer
}

export function choicesCell(given: Json): string[] {
  const cell = unquoteList(given)
  if (cell === null || /^(?:nan|null|none)$/i.test(typeof cell === 'string' ? cell : '')) return []
  if (Array.isArray(cell)) {
    const filled = cell.slice(0, cell.findLastIndex((item) => item !== null && item !== '') + 1)
    return filled.map((item) => wordsCell(item, 'text of an option'))
  }
  if (isObject(cell)) {
    const entries = Object.entries(cell).sort(([a], [b]) => indexOfLetter(a) - indexOfLetter(b))
    if (entries.every(([key], index) => indexOfLetter(key) === index))
      return choicesCell(entries.map(([, text]) => text))
  } else {
    const options = letteredOptions(wordsCell(cell, 'list of choices'))
    if (options) return options
  }
  throw new InputError('The choices are neither a list nor options lettered from A.')
}

function imageName(item: Json): Json {
  if (!isObject(item)) return item
  const { patch, start_num: start = 0, size, bytes } = item
  if (typeof patch === 'string')
    return size == null ? patch : packedImageName(patch, Number(start), Number(size))
  const named = [bytes, item.path, item.url, item.src].filter((value) => value !== undefined)
  return named.length > 0 ? (named.find((value) => value !== null) ?? null) : item
}

export function imagesCell(given: Json): string[] {
  return [unquoteList(given)].flat().flatMap((item) => {
    const name = imageName(item)
    if (name === null) return []
    if (typeof name === 'object')
      throw new InputError('An image is neither a path nor a data: URI.')
    return String(name).trim() || []
  })
}
