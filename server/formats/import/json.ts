import { isUtf8 } from 'node:buffer'
import type { z } from 'zod'
import { InputError, messageOf } from '@/core/errors'
import type { Json, JsonObject } from '../records'
import { MAX_NESTING } from './limits'

const utf8 = new TextDecoder()

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** A string, with its closing quote as the group; a comment; or what strict JSON may refuse. */
export const looseToken =
  /"[^"\\]*(?:\\[^][^"\\]*)*(")?|\/\/.*|```\w*|NaN|-?Infinity|-?\d[\d.eE+-]*/g

/** Python writes NaN for an empty cell, and integers that a double would round. */
function strictToken(token: string): string {
  if (token[0] === '"') return token
  if (token[0] === '/' || token[0] === '`') return ''
  if (token === 'NaN') return 'null'
  const inexact = /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token))
  return inexact || token.endsWith('Infinity') ? `"${token}"` : token
}

export const asStrictJson = (text: string): string => text.replace(looseToken, strictToken)

const STRING_OR_LAST_COMMA = /("[^"\\]*(?:\\[^][^"\\]*)*"?)|,(?=\s*(?:[}\]]|$))/g

/** Throws if a value nests too deeply, and else says whether an integer in it lost digits. */
function inspect(value: Json, depth: number, maxNesting: number): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER
  if (typeof value !== 'object' || value === null) return false
  if (depth > maxNesting)
    throw new InputError(`This is nested deeper than the limit of ${maxNesting} levels.`)
  let rounded = false
  for (const child of Array.isArray(value) ? value : Object.values(value))
    rounded = inspect(child, depth + 1, maxNesting) || rounded
  return rounded
}

function parseText(text: string, maxNesting: number): Json {
  try {
    const value = JSON.parse(text) as Json
    if (!inspect(value, 1, maxNesting)) return value
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error
  }
  const value = JSON.parse(asStrictJson(text).replace(STRING_OR_LAST_COMMA, '$1')) as Json
  inspect(value, 1, maxNesting)
  return value
}

function asObject(value: Json): JsonObject {
  if (!isObject(value)) throw new InputError('This is not a JSON object.')
  return value
}

export function asRow(value: Json, maxNesting = MAX_NESTING): JsonObject {
  inspect(value, 1, maxNesting)
  return asObject(value)
}

export function parseObject(bytes: Uint8Array, maxNesting = MAX_NESTING): JsonObject {
  if (!isUtf8(bytes))
    throw new InputError('This is not UTF-8 text. Save the file as UTF-8, or give --encoding.')
  try {
    return asObject(parseText(utf8.decode(bytes), maxNesting))
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause
    throw new InputError(`This is not valid JSON (${messageOf(cause)}).`, { cause })
  }
}

/** The list or object that a cell spells as JSON, as one from a spreadsheet does; else the cell. */
export function unquoteJson(cell: Json): Json {
  if (typeof cell !== 'string' || !/^\s*[[{]/.test(cell)) return cell
  try {
    return parseText(cell, MAX_NESTING)
  } catch {
    return cell
  }
}

/** Parses, or throws an InputError that names the first wrong field. */
export function parseAs<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const { path = [], message } = result.error.issues[0] ?? {}
  throw new InputError(`The field "${path.join('.')}" is wrong. ${message}.`)
}
