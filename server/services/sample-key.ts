import { createHash } from 'node:crypto'

/** The key of an evolved question within its seed: the same question is the same sample. */
export const evolvedKey = (question: string, choices: readonly string[]): string =>
  createHash('sha256')
    .update(JSON.stringify([question, choices]))
    .digest('hex')
