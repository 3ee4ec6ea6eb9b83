// The same seeds evolve alike, so an undisturbed run says what every other must come to.
import { Readable } from 'node:stream'
import { practiceSeeds } from '@/server/practice/seeds'
import { importSeeds } from '@/server/services/import/import'
import { query, type Stage } from './stage'

export const UNDISTURBED = 'undisturbed'
export const STUCK_MS = 600_000

/** Draws the figures once, and gives a function that adds them to a dataset. */
export async function seedsToAdd({ wb }: Stage, draw: { count: number; seed: number }) {
  const seeds = await Readable.from(practiceSeeds(draw))
    .map(({ image, topic, ...seed }) => ({ ...seed, images: [image], extra: { topic } }))
    .toArray()
  return (dataset: string) => importSeeds(wb, dataset, seeds)
}

export async function resultsOf(stage: Stage, name: string): Promise<string[]> {
  const attempts = await query(stage, () =>
    stage.wb.db.attempt.findMany({
      where: { sample: { dataset: { name } } },
      select: { verdict: true, answer: true, sample: { select: { question: true } } },
    }),
  )
  return attempts.map((attempt) => JSON.stringify(attempt))
}
