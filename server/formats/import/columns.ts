import { LRUCache } from 'lru-cache'
import { InputError } from '@/core/errors'
import type { Json, JsonObject } from '../records'
import { isEmbedded } from './image-names'
import { isObject } from './json'
import { NO_COLUMN } from './read-options'

/** Likeliest first, and compared without case, spaces or punctuation. A dot reaches into an object. */
const aliases = {
  sourceId: [
    ...['source id', 'id', 'sample id', 'pid', 'qid', 'question id', 'uid', 'uuid', 'berlin id'],
    ...['index', 'extra_info.source_id', 'extra_info.index'],
  ],
  question: [
    'question',
    'problem',
    'query',
    'prompt',
    'question text',
    'annotat text',
    'problem text',
  ],
  conversation: ['conversations', 'conversation', 'messages', 'texts'],
  choices: ['choices', 'options', 'option', 'answer choices'],
  answer: [
    ...['answer', 'final answer', 'correct answer', 'ground truth', 'gt', 'gold', 'label'],
    'reward_model.ground_truth',
  ],
  /** A worked reply, from which the answer is taken where no column holds it bare. */
  reply: ['solution', 'response', 'completion'],
  images: [
    ...['decoded image', 'images', 'image', 'image paths', 'image path', 'image file'],
    ...['image name', 'image url', 'img', 'img path', 'imgname', 'picture', 'figure', 'file name'],
  ],
  context: ['context', 'hint'],
  licence: ['licence', 'license'],
}
export type Field = keyof typeof aliases
const fields = Object.keys(aliases) as Field[]

const plainNames = new LRUCache<string, string>({
  max: 1000,
  memoMethod: (name) => name.toLowerCase().replace(/[\s_.-]/g, ''),
})
export const plain = (name: string): string => plainNames.memo(name)

/** For each field, the plain names of the columns that may hold it. */
export type Columns = Record<Field, string[]>

export const byField = <Value>(valueOf: (field: Field) => Value): Record<Field, Value> =>
  Object.fromEntries(fields.map((field) => [field, valueOf(field)])) as Record<Field, Value>

const usual = byField((field) => aliases[field].map(plain))
const allUsual = new Set(Object.values(usual).flat())

export const isFieldName = (plainName: string): boolean => allUsual.has(plainName)
export const isQuestionName = (plainName: string): boolean =>
  usual.question.includes(plainName) || usual.conversation.includes(plainName)

export const hasQuestions = (head: readonly JsonObject[]): boolean =>
  head.some((row) => Object.keys(row).some((name) => isQuestionName(plain(name))))
export const hasId = (row: JsonObject): boolean =>
  Object.keys(row).some((name) => usual.sourceId.includes(plain(name)))

const MAX_MEMBERS = 50

/** A row's cells by name, after the members of those that are small objects, as `outer.inner`. */
export const cellsOf = (row: JsonObject): [string, Json][] => [
  ...Object.entries(row).flatMap(([outer, cell]) => {
    const members = isObject(cell) ? Object.entries(cell) : []
    if (members.length > MAX_MEMBERS) return []
    return members.map(([inner, value]): [string, Json] => [`${outer}.${inner}`, value])
  }),
  ...Object.entries(row),
]

export const columnNames = (head: readonly JsonObject[]): string[] => [
  ...new Set([...head.flatMap(Object.keys), ...head.flatMap(cellsOf).map(([name]) => name)]),
]

export const IMAGE_FILE = /\.(?:png|jpe?g|webp|gif|tiff?)$/i

const looksLikeImage = (cell: Json) =>
  typeof cell === 'string' && (isEmbedded(cell) || IMAGE_FILE.test(cell.slice(-6)))

/** Options that have a column each: `A`, `option_b`, `choice 3`. */
export const OPTION_COLUMN = /^(?:(?:option|choice)([a-z]|\d\d?)|([a-z]))$/
/** Images that have a column each: `image_1`, `image_2`. */
export const IMAGE_COLUMN = /^(?:image|img)(\d\d?)$/

export const isEmpty = (value: Json): boolean =>
  value === null ||
  (typeof value === 'string' && !/\S/.test(value)) ||
  (Array.isArray(value) && value.length === 0)

/** A column that differs from a likelier one in the same row holds something else, and fills no gap in it. */
function synonymsIn(head: readonly JsonObject[], names: string[]): string[] {
  const rows = head.map((row) => {
    const filled = cellsOf(row).filter(
      ([name, cell]) => names.includes(plain(name)) && !isEmpty(cell),
    )
    return new Map(filled.map(([name, cell]) => [plain(name), JSON.stringify(cell)]))
  })
  const differs = (a: string, b: string) =>
    rows.some((row) => row.has(a) && row.has(b) && row.get(a) !== row.get(b))
  return names.filter((name, at) => !names.slice(0, at).some((likelier) => differs(likelier, name)))
}

/** Takes the user's mapping first, and the usual names for the rest. Only present columns are kept. */
export function matchColumns(head: readonly JsonObject[], map: Record<string, string>): Columns {
  const names = columnNames(head)
  const mapped = new Map<Field, string[]>()
  for (const [name, column] of Object.entries(map)) {
    const field = fields.find((field) => [plain(field), ...usual[field]].includes(plain(name)))
    if (!field) throw new InputError(`"${name}" is no field. The fields are: ${fields.join(', ')}.`)
    if (column !== NO_COLUMN && !names.map(plain).includes(plain(column)))
      throw new InputError(`The file has no column "${column}". ${listOf(head)}`)
    mapped.set(field, column === NO_COLUMN ? [] : [plain(column)])
  }
  const taken = [...mapped.values()].flat()
  const columns = byField(
    (field) => mapped.get(field) ?? usual[field].filter((name) => !taken.includes(name)),
  )
  columns.answer = synonymsIn(head, columns.answer)
  // A mapped column is what the user wants, whatever else the row has.
  if (mapped.get('conversation')?.length && !mapped.has('question')) columns.question = []
  if (mapped.get('reply')?.length && !mapped.has('answer')) columns.answer = []
  if (mapped.has('answer') && !mapped.has('reply')) columns.reply = []
  return columns
}

const listOf = (head: readonly JsonObject[]) =>
  `Its columns are: ${[...new Set(head.flatMap(Object.keys))].slice(0, 40).join(', ')}.`

/** The first column of the file that serves each field. */
export function columnsInUse(head: readonly JsonObject[], columns: Columns) {
  const nameOf = new Map(columnNames(head).map((name) => [plain(name), name]))
  return byField((field) => columns[field].map((name) => nameOf.get(name)).find(Boolean))
}

/** Checks the columns against the first rows, so that a slip costs no import. */
export function checkColumns(head: readonly JsonObject[], columns: Columns): void {
  const used = columnsInUse(head, columns)
  if (!used.question && !used.conversation)
    throw new InputError(
      `No column of the file is known to hold the question. ${listOf(head)} Name it with --map question=COLUMN.`,
    )
  const cells = head.flatMap((row) => Object.entries(row))
  const holdsImages = ([name, cell]: [string, Json]) =>
    !IMAGE_COLUMN.test(plain(name)) &&
    !isQuestionName(plain(name)) &&
    [cell].flat().some((item) => looksLikeImage(isObject(item) ? (item.bytes ?? null) : item))
  const [pictures] = cells.find(holdsImages) ?? []
  if (pictures && !used.images && columns.images.length > 0)
    throw new InputError(
      `No column of the file is known to hold the images. If "${pictures}" does, say so with --map images=${pictures}.`,
    )
}
