import { bandSchema, type Band } from '@/core/curriculum/band'
import { InputError } from '@/core/errors'
import { exporters } from '@/server/formats/export/exporters'
import { writeExport } from '@/server/formats/export/folder'
import type { Workbench } from '@/server/workbench'
import { auditRecords, seedRecords } from './export-audit'
import type { ExportScope } from './export-scope'
import { trainingRecords } from './export-training'
import { sampleIdsAfter, seedIdsAfter, selectedOf } from './releases/selected'
import { tableRows } from './releases/table-rows'
import type { Selection } from './views/sample-filter'

export const exportFormats = exporters.map(({ name, description, takes }) => ({
  name,
  description,
  /** Takes only the samples that are in. */
  trainer: takes === 'sft' || takes === 'rl',
}))

export interface ExportRequest {
  dataset: string
  /** Without one, the whole dataset. */
  selection?: Selection
  format: string
  out: string
  includeSimulated?: boolean
  /** The pass rates that an RL format takes. */
  band?: Partial<Band>
  onProgress?: (progress: { rows: number }) => void
}

export interface ExportResult {
  rows: number
  /** Each sample once, under its first reason. */
  leftOut: { reason: string; count: number }[]
  notes: string[]
}

/** Writes a dataset into a folder, replacing an earlier export of that format and nothing else. */
export async function exportDataset(wb: Workbench, request: ExportRequest): Promise<ExportResult> {
  const { format, out, includeSimulated = false, onProgress } = request
  const band = bandSchema.parse(request.band ?? {})
  const exporter = exporters.find(({ name }) => name === format)
  if (!exporter) {
    const names = exporters.map(({ name }) => name).join(', ')
    throw new InputError(`There is no format named “${format}”. Formats: ${names}.`)
  }
  const selected = await selectedOf(wb.db, request.dataset, request.selection)
  const { dataset, where } = selected
  const idsAfter = exporter.takes === 'seeds' ? seedIdsAfter : sampleIdsAfter

  const leftOut = new Map<string, number>()
  const notes = new Set<string>()
  const scope: ExportScope = {
    wb,
    datasetId: dataset.id,
    selectedAfter: where ? (id) => idsAfter(wb.db, where, id) : undefined,
    leaveOut: (reason, count = 1) => void leftOut.set(reason, (leftOut.get(reason) ?? 0) + count),
    note: (note) => void notes.add(note),
  }
  let rows = 0
  async function* counted<Row>(records: AsyncIterable<Row>) {
    for await (const record of records) {
      yield record
      if (++rows % 50 === 0) onProgress?.({ rows })
    }
    onProgress?.({ rows })
  }

  await writeExport(out, exporter, (folder) => {
    switch (exporter.takes) {
      case 'seeds':
        return exporter.write(counted(seedRecords(scope)), folder, dataset.name)
      case 'samples':
        return exporter.write(counted(auditRecords(scope)), folder, dataset.name)
      case 'table':
        return exporter.write(counted(tableRows(wb.db, selected)), folder, dataset.name)
      default: {
        const records = trainingRecords(scope, exporter.takes, { includeSimulated, band })
        return exporter.write(counted(records), folder, dataset.name)
      }
    }
  })
  return {
    rows,
    leftOut: [...leftOut]
      .map(([reason, count]) => ({ reason, count }))
      .sort((a, b) => b.count - a.count),
    notes: [...notes, ...(rows > 0 ? (exporter.notes ?? []) : ['The export has no rows.'])],
  }
}
