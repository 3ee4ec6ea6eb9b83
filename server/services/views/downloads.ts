import { readdir } from 'node:fs/promises'
import path from 'node:path'
import type { Readable } from 'node:stream'
import { ZipFile } from 'yazl'
import type { Workbench } from '@/server/workbench'
import { exportDataset, type ExportRequest } from '../export'
import { temporaryFolders } from './temporary-folders'

/** Exports into a temporary folder, so that the report is about the very files that are downloaded. */
export async function prepareDownload(wb: Workbench, request: Omit<ExportRequest, 'out'>) {
  const downloads = temporaryFolders(wb, 'download')
  const { id, folder } = await downloads.create()
  try {
    return { id, ...(await exportDataset(wb, { ...request, out: folder })) }
  } catch (error) {
    await downloads.remove(id)
    throw error
  }
}

export async function zipOfDownload(wb: Workbench, id: string): Promise<Readable> {
  const folder = await temporaryFolders(wb, 'download').open(id)
  const entries = await readdir(folder, { recursive: true, withFileTypes: true })
  const zip = new ZipFile()
  const stream = zip.outputStream as Readable
  zip.on('error', (error) => stream.destroy(error))
  for (const entry of entries.filter((entry) => entry.isFile())) {
    const file = path.join(entry.parentPath, entry.name)
    // Images and Parquet are compressed already.
    zip.addFile(file, path.relative(folder, file), { compress: /\.jsonl?$/.test(file) })
  }
  zip.end()
  return stream
}
