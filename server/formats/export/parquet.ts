import { fileWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer'
import type { Sink } from './sink'

/** A column's type: a leaf, a list of one type, or a struct. */
export type Column = keyof typeof leaves | 'image' | readonly [Column] | Columns
export interface Columns {
  readonly [name: string]: Column
}

const leaves = {
  string: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  binary: { type: 'BYTE_ARRAY' },
  int32: { type: 'INT32' },
  float64: { type: 'DOUBLE' },
  bool: { type: 'BOOLEAN' },
} as const

/** `datasets` decodes an image only from nullable fields, in this order. */
const IMAGE = { bytes: 'binary', path: 'string' } as const

const isList = (column: Column): column is readonly [Column] => Array.isArray(column)

const fieldsOf = (columns: Columns): SchemaElement[] =>
  Object.entries(columns).flatMap(([name, column]) => elementsOf(name, column))

function elementsOf(name: string, column: Column): SchemaElement[] {
  const field = { name, repetition_type: 'OPTIONAL' } as const
  if (column === 'image') return elementsOf(name, IMAGE)
  if (typeof column === 'string') return [{ ...field, ...leaves[column] }]
  if (!isList(column))
    return [{ ...field, num_children: Object.keys(column).length }, ...fieldsOf(column)]
  return [
    { ...field, converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    ...elementsOf('element', column[0]),
  ]
}

/** The same type as Hugging Face `datasets` writes it in a file's footer. */
function featureOf(column: Column): object {
  if (column === 'image') return { _type: 'Image' }
  if (typeof column === 'string') return { dtype: column, _type: 'Value' }
  if (isList(column)) return [featureOf(column[0])]
  return Object.fromEntries(Object.entries(column).map(([name, type]) => [name, featureOf(type)]))
}

const GROUP_ROWS = 1000
const GROUP_BYTES = 16 * 2 ** 20

/** Holds one row group at a time. */
export function parquetSink(file: string, columns: Columns): Sink {
  const names = Object.keys(columns)
  const parquet = new ParquetWriter({
    writer: fileWriter(file),
    schema: [{ name: 'root', num_children: names.length }, ...fieldsOf(columns)],
    statistics: false,
    kvMetadata: [
      { key: 'huggingface', value: JSON.stringify({ info: { features: featureOf(columns) } }) },
    ],
  })
  // Images are compressed already, and hashing them for a dictionary would cost more than it saves.
  const asTheyAre = { codec: 'UNCOMPRESSED', encoding: 'PLAIN' } as const
  const holdsImages = (name: string) => [columns[name]].flat().includes('image')

  let group: Record<string, unknown>[] = []
  let weight = 0
  async function flush() {
    const columnData = names.map((name) => ({
      name,
      data: group.map((row) => row[name]),
      ...(holdsImages(name) && asTheyAre),
    }))
    await parquet.write({ columnData, rowGroupSize: GROUP_ROWS })
    group = []
    weight = 0
  }
  return {
    async add(row, bytes = 0) {
      weight += bytes
      if (group.push(row) >= GROUP_ROWS || weight >= GROUP_BYTES) await flush()
    },
    async finish() {
      await flush()
      await parquet.finish()
    },
  }
}
