import { randomUUID } from 'node:crypto'
import type { Tx } from '@/server/db/types'
import type { ReviewRecord } from '@/server/formats/records'

interface Incoming extends ReviewRecord {
  sampleId: number
  attemptId: number
  onChange(): void
}

interface Said {
  id: string
  reviewer: string
  decision: string
  answer: string | null
  createdAt: Date
}

const sameWords = (a: Said, b: Said) =>
  a.reviewer === b.reviewer &&
  a.decision === b.decision &&
  a.answer === b.answer &&
  a.createdAt.getTime() === b.createdAt.getTime()

/**
 * Appends the reviews that are new, given in order for each row, and returns them. A review keeps
 * its id unless another sample has it, as when an export comes into a second dataset; so a copy is
 * also known by who said what and when.
 */
export async function storeReviews(tx: Tx, rows: readonly Incoming[][]): Promise<Incoming[]> {
  const all = rows.flat()
  if (all.length === 0) return []
  const found = await tx.review.findMany({
    where: {
      OR: [
        { id: { in: all.map(({ id }) => id) } },
        { sampleId: { in: [...new Set(all.map(({ sampleId }) => sampleId))] } },
      ],
    },
    orderBy: { sequence: 'asc' },
  })
  const taken = new Set(found.map(({ id }) => id))
  const bySample = new Map<number, Said[]>()
  const keep = (review: Said & { sampleId: number }) =>
    bySample.set(review.sampleId, [...(bySample.get(review.sampleId) ?? []), review])
  found.forEach(keep)

  const fresh: Incoming[] = []
  for (const reviews of rows) {
    const ourId = new Map<string, string>()
    const matched = new Set<string>()
    for (const review of reviews) {
      const unmatched = bySample.get(review.sampleId)?.filter(({ id }) => !matched.has(id)) ?? []
      const twin =
        unmatched.find(({ id }) => id === review.id) ??
        unmatched.find((it) => sameWords(it, review))
      const id = twin?.id ?? (taken.has(review.id) ? randomUUID() : review.id)
      ourId.set(review.id, id)
      matched.add(id)
      taken.add(id)
      if (twin) continue
      const copy = {
        ...review,
        id,
        undoes: review.undoes && (ourId.get(review.undoes) ?? review.undoes),
      }
      fresh.push(copy)
      keep(copy)
    }
  }
  await tx.review.createMany({ data: fresh.map(({ order, onChange, ...review }) => review) })
  return fresh
}
