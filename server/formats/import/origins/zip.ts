import { randomUUID } from 'node:crypto'
import { createWriteStream, existsSync } from 'node:fs'
import { mkdir, rename, rm, stat } from 'node:fs/promises'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { crc32 } from 'node:zlib'
import yauzl, { type Entry, type ZipFile } from 'yauzl'
import { InputError, messageOf } from '@/core/errors'
import { mapAhead } from '../../ahead'
import { contentKey } from '../../identity'
import type { Errand } from './origin'

export const ZIP_LIMITS = { files: 1_000_000, bytes: 100e9, ratio: 200, atAnyRatio: 1e9 }

/** Zips from macOS and Linux hold UTF-8 names, whether or not they say so. */
const nameOf = ({ fileNameRaw }: Entry) => fileNameRaw.toString().replaceAll('\\', '/')

async function withZip<T>(file: string, work: (zip: ZipFile) => Promise<T>): Promise<T> {
  const options = { lazyEntries: true, autoClose: false, decodeStrings: false }
  const zip = await yauzl.openPromise(file, options)
  return work(zip).finally(() => zip.close())
}

/** From the zip's index, before anything is written. yauzl holds each entry to its stated size. */
async function checkIndex(zip: ZipFile, limits: typeof ZIP_LIMITS): Promise<void> {
  if (zip.entryCount > limits.files)
    throw new Error(`it holds more than the limit of ${limits.files.toLocaleString('en')} files`)
  const allowed = Math.min(limits.bytes, Math.max(limits.atAnyRatio, limits.ratio * zip.fileSize))
  let bytes = 0
  for await (const entry of zip.eachEntry()) {
    if (entry.isEncrypted()) throw new Error('it is locked with a password')
    if (yauzl.validateFileName(nameOf(entry)))
      throw new Error(`the path "${nameOf(entry)}" leads outside it`)
    if ((bytes += entry.uncompressedSize) > allowed)
      throw new Error(`it grows past the limit of ${(allowed / 1e9).toFixed(1)} GB for its size`)
  }
}

/** A link comes out as a plain file that holds its target's name, and so leads nowhere. */
async function unpackEntry(zip: ZipFile, entry: Entry, into: string, signal?: AbortSignal) {
  const name = nameOf(entry)
  if (name.endsWith('/') || name.startsWith('__MACOSX/')) return
  const file = path.join(into, name)
  await mkdir(path.dirname(file), { recursive: true })
  async function* checked(chunks: AsyncIterable<Buffer>) {
    let sum = 0
    for await (const chunk of chunks) {
      sum = crc32(chunk, sum)
      yield chunk
    }
    if (sum !== entry.crc32) throw new Error(`${name} is damaged`)
  }
  const bytes = await zip.openReadStreamPromise(entry)
  await pipeline(bytes, checked, createWriteStream(file, { flags: 'wx' }), { signal })
}

/** Gives the folder that holds a zip's files. */
export async function unzip(file: string, errand: Errand, limits = ZIP_LIMITS): Promise<string> {
  const { size, mtimeMs } = await stat(file)
  const folder = path.join(await errand.scratch(), contentKey([file, size, mtimeMs]))
  if (existsSync(folder)) return folder
  const partial = `${folder}.${randomUUID()}`
  try {
    await withZip(file, (zip) => checkIndex(zip, limits))
    await mkdir(partial, { recursive: true })
    await withZip(file, async (zip) => {
      let done = 0
      const unpack = (entry: Entry) =>
        unpackEntry(zip, entry, partial, errand.signal).then(() => ++done)
      for await (const count of mapAhead(zip.eachEntry(), unpack))
        errand.onStep?.(`Unpacking file ${count} of ${zip.entryCount}`)
    })
    if (!existsSync(folder)) await rename(partial, folder)
    return folder
  } catch (cause) {
    errand.signal?.throwIfAborted()
    throw new InputError(`${path.basename(file)} cannot be unpacked: ${messageOf(cause)}.`, {
      cause,
    })
  } finally {
    await rm(partial, { recursive: true, force: true })
  }
}
