import type { ReleaseRow, Stage } from '@/core/release/row'
import { Counter, type Summary } from '@/core/release/summary'
import { mapAhead } from '@/server/formats/ahead'
import type { TrainingExporter, TrainingRecord } from '@/server/formats/export/exporter'
import { writeExport } from '@/server/formats/export/folder'
import type { Workbench } from '@/server/workbench'
import { imageReader } from './scope'
import type { Watcher } from '../releases/admissions'
import type { RowSet } from '../releases/draft'
import { rowsOf } from '../releases/stored'

interface Job extends Watcher {
  exporter: TrainingExporter
  /** Undefined for a format that takes the rows of both. */
  stage: Stage | undefined
  out: string
  /** What its user should hear first. */
  notes: string[]
}

function leftOutOf(summary: Summary, stage: Stage | undefined) {
  const counter = new Counter()
  const unfit = stage ? summary.stages[stage].unfit : []
  for (const { reason, count } of [...summary.leftOut, ...unfit]) counter.add(reason, count)
  return counter.reasons()
}

function notesOn({ stage }: Job, row: ReleaseRow, notes: Set<string>): void {
  if (row.simulated)
    notes.add('It holds samples of the simulated model, which are not for real training.')
  if (stage === 'rl' && row.passRate === null)
    notes.add('Rows without rollouts have no pass rate, so they may be too easy or too hard.')
  if (row.images.some(({ pointer }) => pointer))
    notes.add(
      'Some images are not passed on. pointers.jsonl says where to put them before training.',
    )
}

/** Writes the rows that `lend` supplies. The folder is checked first, since a draft takes a while. */
export async function exportRows(
  wb: Workbench,
  job: Job,
  lend: (write: (rows: RowSet) => Promise<void>) => Promise<void>,
) {
  const { exporter, stage, signal, onProgress } = job
  const read = imageReader(wb)
  const notes = new Set(job.notes)
  const split = { train: 0, validation: 0 }
  let rows = 0
  let leftOut: Summary['leftOut'] = []

  async function* fitting(set: RowSet) {
    for await (const row of rowsOf(set)) {
      if (stage && row.unfit[stage]) continue
      notesOn(job, row, notes)
      split[row.split]++
      yield row
      if (++rows % 200 > 0) continue
      signal?.throwIfAborted()
      await onProgress?.({ step: 'writing', rows })
    }
  }
  // An image that has gone since the freeze fails the export: fewer rows would be another release.
  async function withBytes(row: ReleaseRow): Promise<TrainingRecord> {
    const images = []
    for (const image of row.images)
      images.push({ ...image, bytes: image.pointer ? null : await read(image.hash) })
    return { ...row, images }
  }

  await writeExport(job.out, exporter, (folder) =>
    lend(async (set) => {
      const { about } = set
      await exporter.write(mapAhead(fitting(set), withBytes), folder, { about, stage })
      leftOut = leftOutOf(about.summary, stage)
      if (split.validation === 0 && about.policy.validationShare > 0)
        notes.add(
          'There are too few separate seeds and images for a validation split, so every row is for training.',
        )
    }),
  )
  if (stage) notes.add('README.md says how to train on it.')
  return { rows, stage, split, leftOut, notes: [...notes] }
}
