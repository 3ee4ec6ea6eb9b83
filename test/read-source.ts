import { mkdtempSync, rmSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { previewImport } from '@/server/services/import/preview'

/** What an import would make of each row, with an image as its width. It needs no database. */
export async function readSource(source: string, { env = {}, ...options } = {}) {
  const home = mkdtempSync(path.join(os.tmpdir(), 'verievol-preview-'))
  const { rows, refusal } = await previewImport(
    { env: { home, ...env } },
    { path: source, limit: 1000, ...options },
  ).finally(() => rmSync(home, { recursive: true }))
  if (refusal) throw new Error(refusal)
  return rows.map(({ place, problem, reason }) =>
    problem
      ? { ...problem, images: problem.images.map(({ width }) => width) }
      : `${place}: ${reason}`,
  )
}
