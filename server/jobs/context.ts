import type { TrialResult } from '@/core/calibration/report'
import { Fault } from '@/core/errors'
import type { RunSettings } from '@/core/run-settings'
import type { ImageRef } from '@/core/trace/region'
import type { Effects } from '@/core/trace/scope'
import type { Sample, Seed } from '@/server/db/generated/client'
import { isDatabaseError } from '@/server/db/outage'
import type { Db, Tx } from '@/server/db/types'
import type { PromptIndex } from '@/server/duplicates/prompt-index'
import { StoreUnavailable } from '@/server/images/errors'
import type { YieldsOn } from './recent-yields'

/** What a job has of the run that it belongs to. */
export interface JobContext {
  db: Db
  /** A transaction that throws `Interrupted` if the job has passed to another worker. */
  write<T>(work: (tx: Tx) => Promise<T>): Promise<T>
  runId: number
  settings: RunSettings
  effects: Effects
  prompts: PromptIndex
  yieldsOn: YieldsOn
}

/** What a task is about. */
export interface Subject {
  id: number
  seed: Seed
  sample: Sample | null
  variant: string | null
}

/** What a task came to. `store` runs in the transaction that ends the task. */
export interface Outcome {
  failure?: string
  result?: TrialResult
  store?(tx: Tx): Promise<void>
}

export type TaskWork = (context: JobContext, subject: Subject) => Promise<Outcome>

/** The run is stopping. The work stays pending, and its journal keeps what was done. */
export class Interrupted extends Error {
  override name = 'Interrupted'
}

/** The run cannot go on just now, whichever job met with it. */
export const isStop = (error: unknown): boolean =>
  error instanceof Interrupted || error instanceof StoreUnavailable

/** These say nothing of the work, which stays pending. `runJob` decides whether to try it again. */
export const isPassing = (error: unknown): boolean => isStop(error) || isDatabaseError(error)

/** A seed's images, all of them or a fault: a question is never judged on part of its figure. */
export async function imagesOf(
  db: Db,
  seed: { images: string[]; missingImages: string[] },
): Promise<ImageRef[]> {
  if (seed.missingImages.length > 0) {
    throw new Fault(`The seed's image is missing: ${seed.missingImages.join(', ')}`)
  }
  if (seed.images.length === 0) throw new Fault('The seed has no image.')
  const assets = await db.asset.findMany({
    where: { hash: { in: seed.images } },
    select: { hash: true, width: true, height: true },
  })
  return seed.images.map((hash) => {
    const asset = assets.find((asset) => asset.hash === hash)
    if (!asset) throw new Fault(`Image ${hash.slice(0, 12)} is not in the database.`)
    return asset
  })
}
