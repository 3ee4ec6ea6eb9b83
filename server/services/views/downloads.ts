import { createReadStream } from 'node:fs'
import { readdir } from 'node:fs/promises'
import path from 'node:path'
import { CSV_FILE } from '@/server/formats/export/csv'
import { zipStream } from '@/server/formats/zip-writer'
import type { Workbench } from '@/server/workbench'
import { exportDataset, type ExportRequest } from '../export/export'
import { temporaryFolders } from './temporary-folders'

/** Exports into a temporary folder, so that the report is about the very files that are downloaded. */
export async function prepareDownload(wb: Workbench, request: Omit<ExportRequest, 'out'>) {
  const { dataset, release, format } = request
  const downloads = temporaryFolders(wb, 'download')
  const { id, folder } = await downloads.create()
  try {
    const result = await exportDataset(wb, { ...request, out: folder })
    const type = (await readdir(folder)).includes(CSV_FILE) ? 'csv' : 'zip'
    const name = [dataset, release, format !== type && format, result.stage].filter(Boolean)
    return { id, type, name: `${name.join('-')}.${type}`, ...result }
  } catch (error) {
    await downloads.remove(id)
    throw error
  }
}

/** A table as it is, and anything else as a zip. */
export async function openDownload(wb: Workbench, id: string) {
  const folder = await temporaryFolders(wb, 'download').open(id)
  const files = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)))
    .sort()
  if (files.includes(CSV_FILE))
    return { type: 'text/csv; charset=utf-8', body: createReadStream(path.join(folder, CSV_FILE)) }

  async function* entries() {
    for (const name of files) {
      // Images and Parquet are compressed already.
      const compress = /\.jsonl?$/.test(name)
      yield { name, content: createReadStream(path.join(folder, name)), compress }
    }
  }
  return { type: 'application/zip', body: zipStream(entries()) }
}
