import { randomUUID } from 'node:crypto'
import type { Tx } from '@/server/db/types'
import type { ReviewRecord } from '@/server/formats/records'

interface Incoming extends ReviewRecord {
  sampleId: number
  attemptId: number
  onChange(): void
}

interface Known {
  id: string
  sampleId: number
  reviewer: string
  decision: string
  answer: string | null
  note: string | null
  createdAt: Date
}

const IMPORTED = ' (imported)'

const sameWords = (a: Known, b: Known) =>
  a.reviewer.replaceAll(IMPORTED, '') === b.reviewer.replaceAll(IMPORTED, '') &&
  a.decision === b.decision &&
  a.answer === b.answer &&
  a.note === b.note &&
  a.createdAt.getTime() === b.createdAt.getTime()

/** Those of one row's reviews that its sample lacks, under ids that are not taken. */
function unknownReviews(reviews: readonly Incoming[], known: readonly Known[], taken: Set<string>) {
  const left = [...known]
  const twins = reviews.map((review) => {
    const byId = left.findIndex(({ id }) => id === review.id)
    const place = byId >= 0 ? byId : left.findIndex((other) => sameWords(other, review))
    return place >= 0 ? left.splice(place, 1)[0] : undefined
  })
  // A reviewer's last word replaces their earlier ones. Where they have also reviewed here, unknown
  // to the file, neither word is the last: under two names, a conflict holds the sample.
  const renamed = twins.flatMap((twin, i) =>
    twin?.reviewer === reviews[i]?.reviewer ? [] : (twin ?? []),
  )
  const diverged = new Set([...left, ...renamed].map(({ reviewer }) => reviewer))

  const ourIds = new Map<string | null, string>()
  return reviews.flatMap((review, index) => {
    const twin = twins[index]
    const id = twin?.id ?? (taken.has(review.id) ? randomUUID() : review.id)
    ourIds.set(review.id, id)
    taken.add(id)
    if (twin) return []
    const reviewer = review.reviewer + (diverged.has(review.reviewer) ? IMPORTED : '')
    return { ...review, id, reviewer, undoes: ourIds.get(review.undoes) ?? review.undoes }
  })
}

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
  const known: Known[] = found
  const fresh = rows.flatMap((reviews) => {
    const ofSample = known.filter(({ sampleId }) => sampleId === reviews[0]?.sampleId)
    const added = unknownReviews(reviews, ofSample, taken)
    known.push(...added)
    return added
  })
  await tx.review.createMany({ data: fresh.map(({ order, onChange, ...review }) => review) })
  return fresh
}
