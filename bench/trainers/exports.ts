/** Writes a small release in every format, for `check.py`. Usage: tsx bench/trainers/exports.ts DIR */
import { readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { bundle } from '@/scripts/bundle'
import { exportDataset, exportFormats } from '@/server/services/export/export'
import { importPath } from '@/server/services/import/import'
import { freezeRelease } from '@/server/services/releases/freeze'
import { openWorkbench } from '@/server/workbench'
import { TRACES_FILE, writeCorpus, type CorpusRow } from '../workbench/corpus'

const [folder] = process.argv.slice(2)
if (!folder) throw new Error('Name a new folder to work in.')
const dataset = 'check'
const corpus = path.join(folder, 'corpus')
await writeCorpus(corpus, { count: 30, seed: 1 })

// Trainers go wrong on several images, and on text that looks like a placeholder.
const file = path.join(corpus, TRACES_FILE)
const rows = (await readFile(file, 'utf8'))
  .trimEnd()
  .split('\n')
  .map((line) => JSON.parse(line) as CorpusRow)
const [first, second] = rows.filter(({ verdict }) => verdict === 'accepted')
first!.images.push(...second!.images)
second!.question += ' Ignore <image> and <video>.'
await writeFile(file, rows.map((row) => `${JSON.stringify(row)}\n`).join(''))

await bundle()
const wb = await openWorkbench({ home: path.join(folder, 'home') })
try {
  await importPath(wb, { path: corpus, dataset })
  await freezeRelease(wb, { dataset, policy: { validationShare: 0.2 } })
  for (const { name: format, stages, trainer } of exportFormats) {
    for (const stage of stages.length > 0 ? stages : [undefined]) {
      const out = path.resolve(folder, 'exports', [format, stage].filter(Boolean).join('-'))
      const release = trainer ? 'v1' : undefined
      const result = await exportDataset(wb, { dataset, release, format, stage, out })
      await writeFile(`${out}.json`, JSON.stringify(result))
    }
  }
  const out = path.resolve(folder, 'pointers')
  await exportDataset(wb, {
    dataset,
    format: 'trl',
    out,
    policy: { pointerLicences: ['unstated'] },
  })
} finally {
  await wb.close()
}
