import { InputError } from '@/core/errors'
import { indexOfLetter } from '../letters'
import type { Json } from '../records'
import { isObject } from './json'
import { MAX_TEXT_LENGTH } from './limits'
import { letteredOptions } from './options'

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

export function answerCell(cell: Json): string | null {
  if (cell === null) return null
  if (!Array.isArray(cell)) return textCell(cell, 'answer').trim()
  const items = cell.map((item) => textCell(item, 'answer').trim())
  return textCell(items.length === 1 ? items[0] : `[${items.join(', ')}]`, 'answer')
}

/** A list that went through a spreadsheet comes back as its JSON. */
function unquoteList(cell: Json): Json {
  if (typeof cell !== 'string' || !cell.trimStart().startsWith('[')) return cell
  try {
    return JSON.parse(cell) as Json
  } catch {
    return cell
  }
}

export function choicesCell(given: Json): string[] {
  const cell = unquoteList(given)
  if (cell === null) return []
  if (Array.isArray(cell)) {
    const filled = cell.slice(0, cell.findLastIndex((item) => item !== null && item !== '') + 1)
    return filled.map((item) => textCell(item, 'text of an option').trim())
  }
  if (isObject(cell)) {
    const entries = Object.entries(cell).sort(([a], [b]) => indexOfLetter(a) - indexOfLetter(b))
    if (entries.every(([key], index) => indexOfLetter(key) === index))
      return choicesCell(entries.map(([, text]) => text))
  } else {
    const options = letteredOptions(textCell(cell, 'list of choices'))
    if (options) return options
  }
  throw new InputError('The choices are neither a list nor options lettered from A.')
}

export function imagesCell(given: Json): string[] {
  return [unquoteList(given)].flat().flatMap((item) => {
    const name = isObject(item) ? (item.path ?? item.url ?? item) : item
    if (name === null) return []
    if (typeof name !== 'string')
      throw new InputError('An image is neither a path nor a data: URI.')
    return name.trim() || []
  })
}
