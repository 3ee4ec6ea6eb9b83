/** A file with its place in what was chosen, so that a table's image paths still lead to its images. */
export interface Picked {
  path: string
  file: File
}

/** A clone's history or a cache can hold far more than its data. */
const isHidden = (name: string) => name.startsWith('.')

export const chosenFiles = (files: FileList | null): Picked[] =>
  Array.from(files ?? [], (file) => ({ path: file.webkitRelativePath || file.name, file })).filter(
    ({ path }) => !path.split('/').slice(1).some(isHidden),
  )

async function* childrenOf(folder: FileSystemDirectoryEntry) {
  const reader = folder.createReader()
  // Each call gives the next hundred or so.
  const more = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle))
  for (let batch; (batch = await more()).length;) yield* batch
}

async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<Picked> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    )
    yield { path: entry.fullPath.slice(1), file }
    return
  }
  for await (const child of childrenOf(entry as FileSystemDirectoryEntry)) {
    if (!isHidden(child.name)) yield* filesUnder(child)
  }
}

export async function droppedFiles({ items, files }: DataTransfer): Promise<Picked[]> {
  // The browser empties the transfer at the first await.
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? [])
  if (!entries.length) return chosenFiles(files)
  const picked: Picked[] = []
  for (const entry of entries) for await (const file of filesUnder(entry)) picked.push(file)
  return picked
}
