import { z } from 'zod'
import type { ReleaseRow } from './row'

export const changeKindSchema = z.enum(['added', 'removed', 'relabelled', 'changed', 'unchanged'])
export type ChangeKind = z.infer<typeof changeKindSchema>

export const changeCountsSchema = z.record(changeKindSchema, z.int())
export type ChangeCounts = z.infer<typeof changeCountsSchema>

export interface Change {
  kind: ChangeKind
  sampleId: number
  sourceId: string
  question: string
  /** The labels. */
  before: string | null
  after: string | null
  /** What else differs. */
  fields: string[]
}

export interface Diff {
  counts: ChangeCounts
  /** The first few of each kind. */
  changes: Change[]
}

const LISTED = 100

function changeOf(before: ReleaseRow | undefined, after: ReleaseRow | undefined): Change {
  const { sampleId, sourceId, question } = (after ?? before)!
  const labels = { before: before?.label ?? null, after: after?.label ?? null }
  const about = { sampleId, sourceId, question, ...labels }
  if (!before || !after) return { ...about, kind: after ? 'added' : 'removed', fields: [] }
  const fields = (Object.keys(after) as (keyof ReleaseRow)[]).filter(
    (key) =>
      key !== 'label' &&
      before[key] !== after[key] &&
      JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  )
  if (before.label !== after.label) return { ...about, kind: 'relabelled', fields }
  return { ...about, kind: fields.length > 0 ? 'changed' : 'unchanged', fields }
}

/** Both come in the order of their sample ids, so neither is held in memory. */
export async function diffRows(
  earlier: AsyncIterator<ReleaseRow, void>,
  later: AsyncIterator<ReleaseRow, void>,
): Promise<Diff> {
  const counts = { added: 0, removed: 0, relabelled: 0, changed: 0, unchanged: 0 }
  const changes: Change[] = []
  const next = async (rows: typeof earlier) => (await rows.next()).value ?? undefined
  let [before, after] = [await next(earlier), await next(later)]
  while (before || after) {
    const id = Math.min(before?.sampleId ?? Infinity, after?.sampleId ?? Infinity)
    const [was, is] = [before, after].map((row) => (row?.sampleId === id ? row : undefined))
    const change = changeOf(was, is)
    if (++counts[change.kind] <= LISTED && change.kind !== 'unchanged') changes.push(change)
    if (was) before = await next(earlier)
    if (is) after = await next(later)
  }
  return { counts, changes }
}

export const changesLine = (counts: ChangeCounts): string =>
  changeKindSchema.options.map((kind) => `${counts[kind].toLocaleString('en')} ${kind}`).join(', ')

/** The label, with the earlier one where it differs, and the other fields that differ. */
export function detailOf({ kind, before, after, fields }: Change): string {
  const label = kind === 'relabelled' ? `${before} → ${after}` : (after ?? before)
  const others = fields.map((field) =>
    field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`),
  )
  return kind === 'changed' ? others.join(', ') : `${label}`
}
