import { z } from 'zod'
import { UNSTATED } from './policy'
import { splitSchema, stageSchema, type ReleaseRow } from './row'

const countsSchema = z.array(z.object({ name: z.string(), count: z.int() }))
export type Counts = z.infer<typeof countsSchema>

const leftOutSchema = z.array(z.object({ reason: z.string(), count: z.int() }))
export type LeftOut = z.infer<typeof leftOutSchema>

export const summarySchema = z.object({
  rows: z.int(),
  /** Each sample once, under its first reason. */
  leftOut: leftOutSchema,
  stages: z.record(
    stageSchema,
    z.object({ rows: z.record(splitSchema, z.int()), unfit: leftOutSchema }),
  ),
  simulated: z.int(),
  reviewed: z.int(),
  /** Rows with an image that is not passed on. */
  pointers: z.int(),
  /** RL rows without rollouts. */
  unrolled: z.int(),
  licences: countsSchema,
  sources: countsSchema,
  topics: countsSchema,
  labellers: countsSchema,
  reviewers: countsSchema,
})
export type Summary = z.infer<typeof summarySchema>

/** Counts names, and lists the commonest first. */
export class Counter {
  private readonly counts = new Map<string, number>()

  add(name: string, count = 1): void {
    if (count > 0) this.counts.set(name, (this.counts.get(name) ?? 0) + count)
  }

  /** Past `most` names, the rest are one entry. */
  list(most = Infinity): Counts {
    const all = [...this.counts]
      .map(([name, count]) => ({ name, count }))
      .sort((a, b) => b.count - a.count || (a.name < b.name ? -1 : 1))
    const rest = all.splice(most)
    if (rest.length === 0) return all
    const count = rest.reduce((sum, other) => sum + other.count, 0)
    return [...all, { name: `${rest.length} others`, count }]
  }

  reasons(): LeftOut {
    return this.list().map(({ name, count }) => ({ reason: name, count }))
  }
}

/** A source column may hold a different address for each row. */
const MOST_NAMES = 100

/** Builds a summary one row at a time. */
export function tally() {
  const totals = { rows: 0, simulated: 0, reviewed: 0, pointers: 0, unrolled: 0 }
  const stage = () => ({ rows: { train: 0, validation: 0 }, unfit: new Counter() })
  const stages = { sft: stage(), rl: stage() }
  const leftOut = new Counter()
  const licences = new Counter()
  const sources = new Counter()
  const topics = new Counter()
  const labellers = new Counter()
  const reviewers = new Counter()
  return {
    leaveOut: (reason: string, count = 1): void => leftOut.add(reason, count),
    add(row: ReleaseRow): void {
      totals.rows++
      if (row.simulated) totals.simulated++
      if (row.reviewers.length > 0) totals.reviewed++
      if (row.images.some(({ pointer }) => pointer)) totals.pointers++
      if (!row.unfit.rl && row.passRate === null) totals.unrolled++
      for (const name of stageSchema.options) {
        const reason = row.unfit[name]
        if (reason) stages[name].unfit.add(reason)
        else stages[name].rows[row.split]++
      }
      licences.add(row.licence ?? UNSTATED)
      sources.add(row.source ?? UNSTATED)
      topics.add(row.topic ?? UNSTATED)
      labellers.add(row.labelledBy)
      for (const name of row.reviewers) reviewers.add(name)
    },
    summary: (): Summary => ({
      ...totals,
      leftOut: leftOut.reasons(),
      stages: {
        sft: { ...stages.sft, unfit: stages.sft.unfit.reasons() },
        rl: { ...stages.rl, unfit: stages.rl.unfit.reasons() },
      },
      // Every licence binds, however few rows it covers.
      licences: licences.list(),
      sources: sources.list(MOST_NAMES),
      topics: topics.list(MOST_NAMES),
      labellers: labellers.list(MOST_NAMES),
      reviewers: reviewers.list(MOST_NAMES),
    }),
  }
}
