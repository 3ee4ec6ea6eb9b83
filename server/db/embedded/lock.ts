import { closeSync, openSync } from 'node:fs'
import { createRequire } from 'node:module'

// Pinned to 1.5.1, which has no types: 1.6.0 crashes Node 20 as it loads.
const native = createRequire(import.meta.url)('fs-native-extensions') as {
  tryLock(descriptor: number): boolean
}

export type Unlock = () => void

/** A kernel lock on a file, which dies with its process. Undefined if another holds it. */
export async function tryLock(file: string): Promise<Unlock | undefined> {
  const descriptor = openSync(file, 'a', 0o600)
  const unlock = () => closeSync(descriptor)
  return native.tryLock(descriptor) ? unlock : void unlock()
}
