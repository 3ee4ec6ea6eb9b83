import { sameLabel } from '@/core/answers'
import { InputError } from '@/core/errors'
import type { Workbench } from '@/server/workbench'
import { screening } from '../audit/screen'
import { linesOf, rowOf, rowSetOf, type Release } from './stored'

/**
 * A release never changes, but what is known of its rows does. Gives what its trainer should hear,
 * and refuses one whose rows match a benchmark.
 */
export async function checkSinceFreeze(wb: Workbench, datasetId: number, release: Release) {
  const { db } = wb
  const judged = await db.sample.findMany({
    where: { datasetId, decision: { in: ['reject', 'bad-question', 'relabel'] } },
    select: { id: true, decision: true, answer: true },
  })
  const benchmarks = await db.benchmark.count({ where: { datasetId: { not: datasetId } } })
  if (judged.length + benchmarks === 0) return []

  const verdicts = new Map(judged.map((sample) => [sample.id, sample]))
  const screen = await screening(wb, datasetId)
  let [hits, overturned] = [0, 0]
  for await (const page of rowSetOf(db, release).pages()) {
    const rows = linesOf(page).map(rowOf)
    hits += (await screen(rows)).size
    overturned += rows.filter(({ sampleId, label, contract }) => {
      const { decision, answer = null } = verdicts.get(sampleId) ?? {}
      if (decision !== 'relabel') return decision !== undefined
      return !sameLabel(answer, label, contract)
    }).length
  }
  if (hits > 0) {
    throw new InputError(
      `Rows of ${release.name} that match a benchmark: ${hits}. Freeze a new release, which leaves them out, or find the pairs different in Audit.`,
    )
  }
  return overturned > 0
    ? [
        `Rows that were rejected or relabelled after the freeze, and are here as they were: ${overturned}. A new release takes in those reviews.`,
      ]
    : []
}
