import { InputError } from '@/core/errors'
import { optionLetter } from '@/core/protocol/problem'
import type { Json, JsonObject } from '../records'

/** Likeliest first, and compared without case, spaces or punctuation. */
const aliases = {
  sourceId: ['source id', 'id', 'sample id', 'pid', 'qid', 'question id', 'uid', 'uuid', 'index'],
  question: ['question', 'problem', 'query', 'prompt', 'question text', 'problem text'],
  choices: ['choices', 'options', 'option', 'answer choices'],
  answer: ['answer', 'final answer', 'correct answer', 'ground truth', 'gt', 'gold', 'label'],
  images: [
    'images',
    'image',
    'image paths',
    'image path',
    'image file',
    'image url',
    'img',
    'img path',
    'imgname',
    'picture',
    'figure',
    'file name',
  ],
  context: ['context'],
  licence: ['licence', 'license'],
}
export type Field = keyof typeof aliases
const fields = Object.keys(aliases) as Field[]

const plain = (name: string) => name.toLowerCase().replace(/[\s_.-]/g, '')

/** For each field, the plain names of the columns that may hold it. */
export type Columns = Record<Field, string[]>

const byField = <Value>(valueOf: (field: Field) => Value) =>
  Object.fromEntries(fields.map((field) => [field, valueOf(field)])) as Record<Field, Value>

const usualColumns = byField((field) => aliases[field].map(plain))

const holds = (head: readonly JsonObject[], columns: readonly string[]) =>
  head.some((row) => Object.keys(row).some((name) => columns.includes(plain(name))))

export const hasQuestions = (head: readonly JsonObject[]): boolean =>
  holds(head, usualColumns.question)

const looksLikeImage = (cell: Json) =>
  typeof cell === 'string' && /^data:image\/|\.(png|jpe?g|webp|gif|tiff?)$/i.test(cell)

/** Checks the user's mapping against the first rows, so that a slip costs no import. */
export function chooseColumns(head: readonly JsonObject[], map: Record<string, string>): Columns {
  const names = [...new Set(head.flatMap((row) => Object.keys(row)))]
  const present = `Its columns are: ${names.slice(0, 40).join(', ')}.`
  const mapped = new Map<Field, string>()
  for (const [name, column] of Object.entries(map)) {
    const field = fields.find((field) => usualColumns[field].includes(plain(name)))
    if (!field) throw new InputError(`"${name}" is no field. The fields are: ${fields.join(', ')}.`)
    if (!names.map(plain).includes(plain(column)))
      throw new InputError(`The file has no column "${column}". ${present}`)
    mapped.set(field, plain(column))
  }
  const taken = [...mapped.values()]
  const columns = byField((field) => {
    const column = mapped.get(field)
    return column ? [column] : usualColumns[field].filter((name) => !taken.includes(name))
  })
  if (!holds(head, columns.question))
    throw new InputError(
      `No column of the file is known to hold the question. ${present} Name it with --map question=COLUMN.`,
    )
  const cells = head.flatMap((row) => Object.entries(row))
  const [pictures] = cells.find(([, cell]) => [cell].flat().some(looksLikeImage)) ?? []
  if (pictures && !holds(head, columns.images))
    throw new InputError(
      `No column of the file is known to hold the images. If "${pictures}" does, say so with --map images=${pictures}.`,
    )
  return columns
}

const isEmpty = (value: Json | undefined) =>
  value == null ||
  (typeof value === 'string' && !value.trim()) ||
  (Array.isArray(value) && value.length === 0)

/** A row's value for each field, and all its other columns. */
export function splitRow(
  row: JsonObject,
  columns: Columns,
): { cells: Record<Field, Json>; extra: JsonObject } {
  const rest = new Map(Object.entries(row))
  const nameOf = new Map(Object.keys(row).map((name) => [plain(name), name]))
  const take = (column: string): Json => {
    const name = nameOf.get(column)
    if (name === undefined) return null
    rest.delete(name)
    return isEmpty(row[name]) ? null : (row[name] ?? null)
  }
  const cells = byField((field) =>
    columns[field].reduce<Json>((value, column) => value ?? take(column), null),
  )
  if (cells.choices === null && 'A' in row && 'B' in row) {
    const lettered: Json[] = []
    while (optionLetter(lettered.length) in row)
      lettered.push(take(plain(optionLetter(lettered.length))))
    cells.choices = lettered
  }
  return { cells, extra: Object.fromEntries(rest) }
}
