import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { constants, existsSync } from 'node:fs'
import { access, rename, rm, writeFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import path from 'node:path'
import { promisify } from 'node:util'
import { builtFile } from '@/server/package-files'

const MAKER = builtFile('python-snapshot')
const { version } = createRequire(import.meta.url)('pyodide/package.json') as { version: string }

/** The memory of a Python that has started and run nothing. Loading it is several times quicker than a start. */
export const SNAPSHOT = path.join(path.dirname(MAKER), `pyodide-${version}.snapshot`)

/** Makes it unless it is there. Where that fails, as in a read-only install, Python starts afresh. */
export async function keepSnapshot(): Promise<void> {
  if (existsSync(SNAPSHOT)) return
  const partial = `${SNAPSHOT}.${randomUUID()}`
  try {
    await access(path.dirname(SNAPSHOT), constants.W_OK)
    // The snapshot holds its maker's environment, so that is empty.
    const options = {
      env: {} as NodeJS.ProcessEnv,
      encoding: 'buffer',
      maxBuffer: 2 ** 28,
    } as const
    const { stdout } = await promisify(execFile)(process.execPath, [MAKER], options)
    await writeFile(partial, stdout, { flush: true })
    await rename(partial, SNAPSHOT)
  } catch {
    await rm(partial, { force: true }).catch(() => {})
  }
}
