import { createReadStream } from 'node:fs'
import { readdir } from 'node:fs/promises'
import path from 'node:path'
import type { Readable } from 'node:stream'
import { ZipFile } from 'yazl'
import { CSV_FILE } from '@/server/formats/export/csv'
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

/** The same files give the same zip: no time, mode or order comes from the disk. */
const UNCHANGING = { mtime: new Date(2000, 0, 1), mode: 0o100644, forceDosTimestamp: true }

/** A table as it is, and anything else as a zip. */
export async function openDownload(wb: Workbench, id: string) {
  const folder = await temporaryFolders(wb, 'download').open(id)
  const files = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)))
    .sort()
  if (files.includes(CSV_FILE))
    return { type: 'text/csv; charset=utf-8', body: createReadStream(path.join(folder, CSV_FILE)) }

  const zip = new ZipFile()
  const body = zip.outputStream as Readable
  zip.on('error', (error) => body.destroy(error))
  for (const file of files) {
    // Images and Parquet are compressed already.
    zip.addFile(path.join(folder, file), file, { ...UNCHANGING, compress: /\.jsonl?$/.test(file) })
  }
  zip.end()
  return { type: 'application/zip', body }
}
