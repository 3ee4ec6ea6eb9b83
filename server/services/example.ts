import { existsSync } from 'node:fs'
import { rm, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { practiceSeeds } from '@/server/practice/seeds'
import type { Workbench } from '@/server/workbench'
import { importSeeds } from './import/import'
import { launchRun } from './runs/launch'
import { countOpenWork } from './runs/open-work'
import { followRun } from './runs/run-progress'

interface ExampleOptions {
  dataset: string
  count: number
  seed: number
  onProgress?(drawn: number): void
}

export function addExampleSeeds(
  wb: Workbench,
  { dataset, onProgress, ...draw }: ExampleOptions,
): Promise<{ imported: number; unchanged: number }> {
  async function* seeds() {
    let drawn = 0
    for await (const { image, topic, ...seed } of practiceSeeds(draw)) {
      onProgress?.(++drawn)
      yield { ...seed, images: [image], extra: { topic } }
    }
  }
  return importSeeds(wb, dataset, seeds())
}

const FIRST = { dataset: 'example', count: 16, seed: 1 }

/** Gives the run, if there is one to wait for. */
async function launchFirstExample(wb: Workbench, announce: () => void) {
  // Tells a first start that was interrupted from a data folder that is in use.
  const unfinished = path.join(wb.env.home, 'example-unfinished')
  if (!existsSync(unfinished) && (await wb.db.dataset.count()) > 0) return null
  announce()
  await writeFile(unfinished, '')
  await addExampleSeeds(wb, FIRST)
  const { dataset } = FIRST
  const isOpen = (await countOpenWork(wb, { dataset, mode: 'evolve' })) > 0
  const run = isOpen && (await launchRun(wb, { dataset, mode: 'evolve', endpoint: 'practice' }))
  await rm(unfinished, { force: true })
  return run
}

/** Gives an empty database something to review. It needs a worker that is already running. */
export async function addFirstExample(
  wb: Workbench,
  signal: AbortSignal,
  announce: () => void,
): Promise<void> {
  // Of several apps that start at once on a server, one adds it. The lock ends with the connection.
  const client = await wb.pool.connect()
  const run = await client
    .query(`SELECT WHERE pg_try_advisory_lock(hashtext('verievol example'))`)
    .then(({ rowCount }) => (rowCount ? launchFirstExample(wb, announce) : null))
    .finally(() => client.release(true))
  if (run) await followRun(wb, run.id, signal)
}
