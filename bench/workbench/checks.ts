import { createReadStream } from 'node:fs'
import { PAGE_ROWS } from '@/core/browse/filter'
import type { Query } from './contestant'
import { SOURCE_ID, type Entry } from './corpus'

export const matching = (entries: readonly Entry[], query: Query): Entry[] =>
  entries.filter((entry) =>
    'search' in query
      ? entry.question.toLowerCase().includes(query.search.toLowerCase())
      : Object.entries(query).every(([facet, value]) => entry[facet as keyof Entry] === value),
  )

/** Each contestant has its own order, so any full page of matches is right. */
export function checkPage(ids: readonly string[], entries: readonly Entry[], query: Query): void {
  const matches = new Set(matching(entries, query).map(({ sourceId }) => sourceId))
  const right = new Set(ids.filter((id) => matches.has(id))).size
  const due = Math.min(PAGE_ROWS, matches.size)
  if (right !== due || ids.length !== due)
    throw new Error(`${JSON.stringify(query)} gave ${ids.length} rows, ${right} right, for ${due}.`)
}

/** A source id, or a field that each trace has once. Neither changes with a format's escaping. */
const MARKS = new RegExp(`${SOURCE_ID.source}|draftAnswer`, 'g')
const LONGEST_MARK = 'sample-0000000'.length

/** Whatever its format, an export must hold so many of the samples and a trace for each. */
export async function checkExport(
  file: string,
  entries: readonly Entry[],
  due = entries.length,
): Promise<void> {
  const missing = new Set(entries.map(({ sourceId }) => sourceId))
  let [traces, tail] = [0, '']
  for await (const chunk of createReadStream(file, {
    encoding: 'latin1',
    highWaterMark: 2 ** 20,
  })) {
    const text = tail + chunk
    for (const { 0: mark, index } of text.matchAll(MARKS)) {
      if (mark !== 'draftAnswer') missing.delete(mark)
      else if (index + mark.length > tail.length) traces++
    }
    tail = text.slice(-LONGEST_MARK)
  }
  const lacking = Math.max(0, due - (entries.length - missing.size))
  if (lacking > 0 || traces < due)
    throw new Error(`The export lacks ${lacking} of ${due} samples, and has ${traces} traces.`)
}
