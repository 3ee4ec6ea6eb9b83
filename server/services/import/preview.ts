import { isInputError } from '@/core/errors'
import { mapAhead } from '@/server/formats/ahead'
import { columnNames, columnsInUse, matchColumns } from '@/server/formats/import/columns'
import type { SourceRow } from '@/server/formats/import/importer'
import { openSource, placeOf } from '@/server/formats/import/sources'
import type { Json, JsonObject } from '@/server/formats/records'
import { thumbnailStore } from '@/server/images/thumbnail-store'
import { withOrigin, type Home, type SourceRequest } from './origin'

const MAX_COLUMNS = 200

function excerpt(cell: Json | undefined): string {
  const text = typeof cell === 'string' ? cell : JSON.stringify(cell ?? null)
  return text.length > 80 ? `${text.slice(0, 80)}…` : text
}

function columnsOf(head: JsonObject[], map: Record<string, string>) {
  const all = columnNames(head).slice(0, MAX_COLUMNS)
  const example = (name: string) => head.find((row) => row[name] != null)?.[name]
  return {
    all: all.map((name) => ({
      name,
      example: example(name) === undefined ? null : excerpt(example(name)),
    })),
    used: columnsInUse(head, matchColumns(head, map)),
  }
}

/** A source's first rows as an import would read them. Nothing is stored. */
export function previewImport(
  home: Home,
  { limit = 5, ...request }: SourceRequest & { limit?: number },
) {
  return withOrigin(home, request, async (origin, options) => {
    const store = thumbnailStore()
    const notes = new Set<string>()
    const note = (text: string) => void notes.add(text)
    const source = await openSource(origin, { options, store, note, signal: request.signal })

    async function* first() {
      for await (const row of source.rows) {
        yield row
        if (--limit <= 0) return
      }
    }
    async function shown({ row, record }: SourceRow) {
      const place = placeOf(row)
      try {
        const { seed, sample } = await record()
        const attempt = sample?.attempts.at(-1)
        const { question, choices } = sample ?? seed
        const problem = {
          sourceId: seed.sourceId,
          question,
          choices,
          answer: attempt ? attempt.answer : seed.answer,
          verdict: attempt?.verdict ?? null,
          images: seed.images.map((image) => ({
            ...image,
            thumbnail: store.thumbnailOf(image.hash),
          })),
          missingImages: seed.missingImages,
        }
        return { place, problem, reason: null }
      } catch (error) {
        if (!isInputError(error)) throw error
        return { place, problem: null, reason: error.message }
      }
    }

    const columns = source.mappable ? columnsOf(source.mappable, options.map) : null
    const rows: Awaited<ReturnType<typeof shown>>[] = []
    // The columns are shown also when they stop the import, since mapping them is the cure.
    let refusal: string | null = null
    try {
      for await (const row of mapAhead(first(), shown)) rows.push(row)
    } catch (error) {
      if (!isInputError(error)) throw error
      refusal = error.message
    }
    return { format: source.format, columns, rows, refusal, notes: [...notes] }
  })
}
