import { shinglesOf } from '@/core/evolve/similarity'

/** Shorter questions, such as "Find x", are asked of many figures. */
const LEAST_SHINGLES = 9
const SIMILAR = 0.8
/** A wording that a benchmark itself uses more often than this is a template. */
const MOST_USES = 2

/** Gives a finder of the ids of one benchmark's questions that a text repeats. */
export function questionIndex(questions: readonly { id: number; question: string }[]) {
  // Similar questions have the same first shingle: the stamp of their names, numbers and ideas.
  const byStamp = new Map<string | undefined, { id: number; shingles: Set<string> }[]>()
  for (const { id, question } of questions) {
    const shingles = shinglesOf(question)
    if (shingles.size < LEAST_SHINGLES) continue
    const [stamp] = shingles
    if (!byStamp.has(stamp)) byStamp.set(stamp, [])
    byStamp.get(stamp)!.push({ id, shingles })
  }
  return (question: string): number[] => {
    const ours = [...shinglesOf(question)]
    const twins = (byStamp.get(ours[0]) ?? []).filter(({ shingles }) => {
      const shared = ours.filter((shingle) => shingles.has(shingle)).length
      return shared / (ours.length + shingles.size - shared) >= SIMILAR
    })
    return twins.length > MOST_USES ? [] : twins.map(({ id }) => id)
  }
}
