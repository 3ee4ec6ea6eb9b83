import type { Db, Tx } from '@/server/db/types'
import type { ImageStore } from '@/server/images/store'
import { catchUp } from './catch-up'
import { addEntries, entryOf, findTwin, type Prompt } from './entries'
import { originals } from './originals'

export interface PromptIndex {
  /** An accepted question on the same figure that this one repeats, or null. */
  twinOf(prompt: Prompt, threshold: number): Promise<string | null>
  /** Does the slow part, outside any transaction, and gives what `claim` needs. */
  prepare(prompt: Prompt): Promise<PreparedPrompt>
}

export interface PreparedPrompt {
  /** Adds the prompt for this sample, unless it has a twin by now, which is then returned. */
  claim(tx: Tx, sampleId: number, threshold: number): Promise<string | null>
}

export function promptIndex(db: Db, images: ImageStore): PromptIndex {
  const originalOf = originals(db, images)
  const entryFor = async ({ datasetId, images, question }: Prompt) =>
    entryOf(datasetId, await Promise.all(images.map(originalOf)), question)
  const caughtUp = catchUp(db, entryFor)

  async function ready(prompt: Prompt) {
    await caughtUp(prompt.datasetId)
    return entryFor(prompt)
  }

  return {
    twinOf: async (prompt, threshold) => findTwin(db, await ready(prompt), threshold),
    async prepare(prompt) {
      const entry = await ready(prompt)
      return {
        async claim(tx, sampleId, threshold) {
          // A statement of its own, so that the search sees what the last holder committed.
          await tx.$executeRaw`SELECT pg_advisory_xact_lock(${entry.figure}::bigint)`
          const twin = await findTwin(tx, entry, threshold)
          if (twin === null) await addEntries(tx, [{ ...entry, sampleId }])
          return twin
        },
      }
    },
  }
}
