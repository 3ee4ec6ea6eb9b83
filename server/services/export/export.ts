import { isDeepStrictEqual } from 'node:util'
import type { Band } from '@/core/curriculum/band'
import { InputError } from '@/core/errors'
import { parsePolicy, type PolicyRequest } from '@/core/release/policy'
import type { Stage } from '@/core/release/row'
import { Counter, type LeftOut } from '@/core/release/summary'
import type { Exporter, TrainingExporter } from '@/server/formats/export/exporter'
import { exporters } from '@/server/formats/export/exporters'
import { writeExport } from '@/server/formats/export/folder'
import type { Workbench } from '@/server/workbench'
import type { Selection } from '../browse/selection'
import { auditRecords, seedRecords } from './audit'
import type { ExportScope } from './scope'
import { exportRows } from './training'
import type { Watcher } from '../releases/admissions'
import { withDraft } from '../releases/draft'
import { idsAfter, seedIdsOf, selectedOf } from '../releases/selected'
import { findDataset } from '../datasets'
import { checkSinceFreeze } from '../releases/since-freeze'
import { findRelease, rowSetOf } from '../releases/stored'
import { tableRows } from '../releases/table-rows'

export const exportFormats = exporters.map((exporter) => ({
  name: exporter.name,
  description: exporter.description,
  /** Takes only the samples that are in, so that a release can be exported in it. */
  trainer: exporter.takes === 'training',
  /** The first is the default. */
  stages: exporter.takes === 'training' ? exporter.stages : [],
}))

export interface ExportRequest extends Watcher {
  dataset: string
  /** Without a selection or a release, the whole dataset as it stands. */
  selection?: Selection
  release?: string
  format: string
  stage?: Stage
  out: string
  policy?: PolicyRequest
  /** These two are short for the same fields of the policy. */
  includeSimulated?: boolean
  band?: Partial<Band>
}

export interface ExportResult {
  /** All that were written, training and validation together. */
  rows: number
  /** These two are for the formats that take training rows. */
  stage?: Stage
  split?: { train: number; validation: number }
  /** Each sample once, under its first reason. */
  leftOut: LeftOut
  notes: string[]
}

/** The fields that were given, without defaults. */
function policyAsked({ policy, includeSimulated, band }: ExportRequest): PolicyRequest {
  const asked = { includeSimulated, band, ...policy }
  return Object.fromEntries(Object.entries(asked).filter(([, value]) => value !== undefined))
}

const IS_BENCHMARK = 'This dataset is marked as a benchmark. Training on it spoils that benchmark.'

async function exportTraining(wb: Workbench, exporter: TrainingExporter, request: ExportRequest) {
  const asked = policyAsked(request)
  const { id: datasetId } = await findDataset(wb.db, request.dataset)
  const notes = (await wb.db.benchmark.count({ where: { datasetId } })) > 0 ? [IS_BENCHMARK] : []
  const job = { ...request, exporter, notes, stage: request.stage ?? exporter.stages[0] }
  if (request.release !== undefined) {
    const release = await findRelease(wb.db, request.dataset, request.release)
    if (!isDeepStrictEqual(parsePolicy({ ...release.policy, ...asked }), release.policy))
      throw new InputError(
        `The policy of ${release.name} is frozen. Freeze a new release to change it.`,
      )
    // The `rows` format is the release's record, and no trainer's.
    if (job.stage) notes.push(...(await checkSinceFreeze(wb, datasetId, release)))
    return exportRows(wb, job, (write) => write(rowSetOf(wb.db, release)))
  }
  const policy = parsePolicy(asked)
  const selected = await selectedOf(wb, request.dataset, request.selection)
  const options = { ...request, evidence: job.stage !== 'rl' }
  return exportRows(wb, job, (write) => withDraft(wb, selected, policy, options, write))
}

async function exportRecords(
  wb: Workbench,
  exporter: Exclude<Exporter, TrainingExporter>,
  request: ExportRequest,
): Promise<ExportResult> {
  const { name } = exporter
  if (request.release !== undefined)
    throw new InputError(`The ${name} format is written from a dataset, not from a release.`)
  // Ignoring a filter would pass on what its user meant to keep back.
  const { includeSimulated, ...filters } = policyAsked(request)
  if (Object.keys(filters).length > 0)
    throw new InputError(`The ${name} format holds every sample, and takes no policy.`)

  const selected = await selectedOf(wb, request.dataset, request.selection)
  const { dataset } = selected
  const ids =
    selected.ids && exporter.takes === 'seeds' ? await seedIdsOf(wb.db, selected.ids) : selected.ids
  const leftOut = new Counter()
  const notes = new Set<string>()
  const scope: ExportScope = {
    wb,
    datasetId: dataset.id,
    selectedAfter: ids ? async (id) => idsAfter(ids, id) : undefined,
    // These readers count over the whole dataset, which says nothing about a selection.
    leaveOut: (reason, count) => (ids ? undefined : leftOut.add(reason, count)),
    note: (note) => void notes.add(note),
  }
  let rows = 0
  async function* counted<Row>(records: AsyncIterable<Row>) {
    for await (const record of records) {
      yield record
      if (++rows % 200 > 0) continue
      request.signal?.throwIfAborted()
      await request.onProgress?.({ step: 'writing', rows })
    }
  }

  await writeExport(request.out, exporter, (folder) => {
    switch (exporter.takes) {
      case 'seeds':
        return exporter.write(counted(seedRecords(scope)), folder, dataset.name)
      case 'samples':
        return exporter.write(counted(auditRecords(scope)), folder, dataset.name)
      case 'table':
        return exporter.write(counted(tableRows(wb.db, selected)), folder, dataset.name)
    }
  })
  return { rows, leftOut: leftOut.reasons(), notes: [...notes, ...(exporter.notes ?? [])] }
}

/** Writes rows into a folder, replacing an earlier export of that format and nothing else. */
export async function exportDataset(wb: Workbench, request: ExportRequest): Promise<ExportResult> {
  const { format, stage } = request
  const exporter = exporters.find(({ name }) => name === format)
  if (!exporter) {
    const names = exporters.map(({ name }) => name).join(', ')
    throw new InputError(`There is no format named “${format}”. Formats: ${names}.`)
  }
  const able = exportFormats.filter(({ stages }) => stage && stages.includes(stage))
  if (stage && !able.some(({ name }) => name === format)) {
    const names = able.map(({ name }) => name).join(', ')
    throw new InputError(
      `The ${format} format has no ${stage.toUpperCase()} stage. These have: ${names}.`,
    )
  }
  const result = await (exporter.takes === 'training'
    ? exportTraining(wb, exporter, request)
    : exportRecords(wb, exporter, request))
  return result.rows > 0 ? result : { ...result, notes: ['The export has no rows.'] }
}
