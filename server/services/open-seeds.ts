import type { Db, Tx } from '@/server/db/types'
import type { Prisma } from '@/server/db/generated/client'
import { SEED_QUESTION } from './settle'

export type SeedMode = 'verify' | 'evolve'

/** A run that still has a claim on its pending work. */
const liveRun = { state: { in: ['running', 'paused'] } }

/** Seeds that no unfinished run of this mode has, and, unless `again`, that none has finished. */
export function openSeeds(
  datasetId: number,
  mode: SeedMode,
  again: boolean,
): Prisma.SeedWhereInput {
  if (mode === 'evolve') {
    const taken = [{ state: 'pending', run: liveRun }, ...(again ? [] : [{ state: 'done' }])]
    return { datasetId, evolutions: { none: { OR: taken } } }
  }
  const taken = [
    { attempts: { some: { verdict: 'pending', run: liveRun } } },
    ...(again ? [] : [{ verdict: { in: ['accepted', 'rejected'] } }]),
  ]
  return { datasetId, samples: { none: { key: SEED_QUESTION, OR: taken } } }
}

/** Makes two launches on one dataset take turns, so that they never take the same seed. */
export async function lockDataset(tx: Db | Tx, id: number): Promise<void> {
  await tx.$executeRaw`SELECT 1 FROM "Dataset" WHERE id = ${id} FOR NO KEY UPDATE`
}
