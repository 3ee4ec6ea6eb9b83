import { mkdir, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import sharp from 'sharp'
import { kill, query, start, type Stage, type Trial } from './stage'
import { compare } from './tally'

const ROWS = 2000
const IMAGES = 100

/** The user's way to recover an import is to give the same command again. */
export async function importTrial(stage: Stage): Promise<Trial> {
  const { wb, random } = stage
  const folder = path.join(wb.env.home, 'source')
  const file = path.join(folder, 'seeds.jsonl')
  await mkdir(folder)
  for (let n = 0; n < IMAGES; n++) {
    const create = { width: 64 + n, height: 64, channels: 3, background: 'grey' } as const
    await sharp({ create }).toFile(path.join(folder, `${n}.png`))
  }
  const rows = Array.from({ length: ROWS }, (_, n) => ({
    sourceId: `row ${n}`,
    question: `How wide is strip ${n}?`,
    images: [`${n % IMAGES}.png`],
  }))
  await writeFile(file, rows.map((row) => JSON.stringify(row)).join('\n'))

  return async (victim, dataset) => {
    const command = () => start(stage, 'import', file, '--dataset', dataset)
    const where = { dataset: { name: dataset } }
    const importing = command()
    // Rows are stored in batches, and the kill must come before the last.
    const due = random.int(0, ROWS / 2)
    while (importing.child.exitCode === null && (await wb.db.seed.count({ where })) <= due)
      await sleep(20)
    await kill(stage, victim, importing)
    await importing.ended
    await command().succeeded()
    const found = await query(stage, () => wb.db.seed.findMany({ where }))
    for (const hash of new Set(found.flatMap(({ images }) => images))) await wb.images.get(hash)
    const ids = (rows: { sourceId: string }[]) => rows.map(({ sourceId }) => sourceId)
    return compare(ids(rows), ids(found.filter(({ images }) => images.length === 1)))
  }
}
