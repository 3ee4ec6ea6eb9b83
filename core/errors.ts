/** The caller asked for something that cannot be done. The message says why, and is for them. */
export class InputError extends Error {
  override name = 'InputError'
}

/** Work could not be finished, which is never a verdict: the sample fails and can be retried. */
export class Fault extends Error {
  override name = 'Fault'
}

// By name, because the web app and the command line are separate bundles in one process.
export const isInputError = (error: unknown): error is InputError =>
  error instanceof Error && error.name === 'InputError'

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error)
