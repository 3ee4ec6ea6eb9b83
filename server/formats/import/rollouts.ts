import { stat } from 'node:fs/promises'
import { z } from 'zod'
import { InputError, isInputError } from '@/core/errors'
import type { JsonObject } from '../records'
import { isObject } from './json'
import { openTable } from './tables/open-table'
import type { TableRow } from './tables/table'

export interface RolloutRow {
  row: TableRow['row']
  sampleId: number
  replies: string[]
}

const REPLY_COLUMNS = ['response', 'responses', 'completion', 'completions', 'output', 'outputs']

const idSchema = z
  .union([z.number(), z.string().trim().regex(/^\d+$/).transform(Number)])
  .pipe(z.int32())
/** Text, or a conversation that ends on the reply, as TRL gives it. */
const replySchema = z.union([
  z.string(),
  z
    .array(z.object({ content: z.string() }))
    .min(1)
    .transform((turns) => turns.at(-1)!.content),
])
const repliesSchema = z.union([
  replySchema.transform((reply) => [reply]),
  z.array(replySchema).min(1),
])

/** A column, whatever its letter case or word separator. */
const columnOf = (line: JsonObject, name: string) =>
  Object.entries(line).find(([key]) => key.toLowerCase().replace(/[^a-z]/g, '') === name)?.[1]

function readLine(line: JsonObject): Omit<RolloutRow, 'row'> {
  const extra = columnOf(line, 'extrainfo')
  const id =
    columnOf(line, 'sampleid') ?? (isObject(extra) ? columnOf(extra, 'sampleid') : undefined)
  const sampleId = idSchema.safeParse(id).data
  if (sampleId === undefined) {
    throw new InputError('It needs "sample_id", the number that an RL export gives each row.')
  }
  const cell = REPLY_COLUMNS.map((name) => columnOf(line, name)).find((value) => value != null)
  const replies = repliesSchema.safeParse(cell).data
  if (!replies) throw new InputError('It needs "response": the text of a reply, or a list of them.')
  return { sampleId, replies }
}

export async function* readRollouts(
  path: string,
): AsyncGenerator<RolloutRow | { row: TableRow['row']; reason: string }> {
  if (!(await stat(path).catch(() => null))?.isFile())
    throw new InputError(`There is no file at ${path}.`)
  const table = await openTable(path, {})
  // A cell of text could be one reply or a list of them.
  if (table.separator) throw new InputError('Save rollouts as JSON Lines, JSON or Parquet.')
  for await (const { row, parse } of table.rows()) {
    try {
      yield { row, ...readLine(parse()) }
    } catch (error) {
      if (!isInputError(error)) throw error
      yield { row, reason: error.message }
    }
  }
}
