import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { unzip } from '@/server/formats/import/origins/zip'

/** All the files under a folder, as one text to search. */
export async function textOfFolder(folder: string): Promise<string> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true })
  const files = entries.filter((entry) => entry.isFile())
  const read = files.map(({ parentPath, name }) => readFile(path.join(parentPath, name), 'utf8'))
  return (await Promise.all(read)).join('\n')
}

export async function textOfZip(file: string): Promise<string> {
  const scratch = await mkdtemp(path.join(tmpdir(), 'verievol-'))
  const text = await textOfFolder(await unzip(file, { scratch: async () => scratch }))
  await rm(scratch, { recursive: true })
  return text
}
