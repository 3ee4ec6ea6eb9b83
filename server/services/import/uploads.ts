import { createWriteStream } from 'node:fs'
import { mkdir, rm } from 'node:fs/promises'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import { InputError, isInputError, messageOf } from '@/core/errors'
import type { Workbench } from '@/server/workbench'
import { temporaryFolders } from '../views/temporary-folders'

type Home = Pick<Workbench, 'env'>

export const uploadSizeSchema = z.object({
  files: z.int().nonnegative(),
  bytes: z.int().nonnegative(),
})
type UploadSize = z.infer<typeof uploadSizeSchema>

const LIMITS: UploadSize = { files: 200_000, bytes: 20e9 }

/** No part may climb out of the upload, or name a drive or a stream on Windows. */
const isPlainName = (name: string) =>
  !/^[. ]*$|[\\\0]/.test(name) && !(process.platform === 'win32' && name.includes(':'))

const placeSchema = z
  .string()
  .max(1000)
  .refine((place) => place.split('/').every(isPlainName), 'Its path must stay inside the upload.')

function checkSize({ files, bytes }: UploadSize, limits = LIMITS): void {
  if (files <= limits.files && bytes <= limits.bytes) return
  throw new InputError(
    `An upload holds at most ${limits.files.toLocaleString('en')} files and ${limits.bytes / 1e9} GB. Import more by its path on this machine.`,
  )
}

/** Refuses at once what would be refused halfway. */
export async function startUpload(wb: Home, size: UploadSize): Promise<{ id: string }> {
  checkSize(size)
  return { id: (await temporaryFolders(wb, 'upload').create()).id }
}

const received = new LRUCache<string, UploadSize>({ max: 1000 })

/** Streams one file to its place in an upload. A file that did not arrive whole is not kept. */
export async function receiveFile(
  wb: Home,
  { id, place, body }: { id: string; place: string; body: AsyncIterable<Uint8Array> | [] },
  limits = LIMITS,
): Promise<void> {
  const file = path.join(await uploadFolder(wb, id), placeSchema.parse(place))
  const size = received.get(id) ?? { files: 0, bytes: 0 }
  received.set(id, size)
  size.files++
  checkSize(size, limits)

  async function* counted() {
    for await (const chunk of body) {
      size.bytes += chunk.length
      checkSize(size, limits)
      yield chunk
    }
  }
  try {
    await mkdir(path.dirname(file), { recursive: true })
    await pipeline(counted, createWriteStream(file, { flags: 'wx' }))
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'EEXIST') {
      throw new InputError('Another file of the upload has that name.', { cause })
    }
    await rm(file, { force: true }).catch(() => {})
    throw isInputError(cause) ? cause : new InputError(messageOf(cause), { cause })
  }
}

export const uploadFolder = (wb: Home, id: string): Promise<string> =>
  temporaryFolders(wb, 'upload').open(id)

export const discardUpload = (wb: Home, id: string): Promise<void> =>
  temporaryFolders(wb, 'upload').remove(id)
