import type { Db, Tx } from '@/server/db/types'

export interface Prompt {
  datasetId: number
  /** Asset hashes. */
  images: readonly string[]
  question: string
}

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

export declare function promptIndex(db: Db, images: unknown): PromptIndex
