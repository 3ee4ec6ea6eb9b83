import type { z } from 'zod'
import { InputError, messageOf } from '@/core/errors'
import type { Json, JsonObject } from '../records'
import { MAX_NESTING } from './limits'

const utf8 = new TextDecoder('utf-8', { fatal: true })

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

const BEYOND_JSON = /[:,[]\s*-?(?:NaN|Infinity|\d{16})/
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity|-?\d[\d.eE+-]*/g

/** Python writes NaN for an empty cell, and integers that a double would round. */
function fromPython(token: string): string {
  if (token === 'NaN') return 'null'
  const inexact = /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token))
  return inexact || token.endsWith('Infinity') ? `"${token}"` : token
}

function nestsDeeper(value: Json, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false
  if (levels === 0) return true
  const children = Array.isArray(value) ? value : Object.values(value)
  return children.some((child) => nestsDeeper(child, levels - 1))
}

export function parseObject(bytes: Uint8Array, maxNesting = MAX_NESTING): JsonObject {
  let value: Json
  try {
    const text = utf8.decode(bytes)
    value = JSON.parse(BEYOND_JSON.test(text) ? text.replace(TOKEN, fromPython) : text) as Json
  } catch (cause) {
    throw new InputError(
      cause instanceof TypeError
        ? 'This is not UTF-8 text. Save the file as UTF-8.'
        : `This is not valid JSON (${messageOf(cause)}).`,
      { cause },
    )
  }
  if (!isObject(value)) throw new InputError('This is not a JSON object.')
  if (nestsDeeper(value, maxNesting))
    throw new InputError(`This is nested deeper than the limit of ${maxNesting} levels.`)
  return value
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
