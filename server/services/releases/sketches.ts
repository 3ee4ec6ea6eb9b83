import pLimit from 'p-limit'
import { lookAlikes } from '@/core/release/look-alikes'
import { shortHash, type Groups } from '@/core/release/split'
import { SIGNATURE_VERSION, signatureOf } from '@/server/duplicates/signature'
import type { Workbench } from '@/server/workbench'

const WORDS = 50
const BYTES = WORDS * 4
const IMAGES_AT_ONCE = 4

/** All zeros for a featureless image, so that those count as one. */
async function sketchOf(image: Uint8Array): Promise<Buffer<ArrayBuffer>> {
  const bits = (await signatureOf(image))?.bits ?? ''
  const sketch = Buffer.alloc(BYTES)
  for (let at = 0; at < BYTES; at++) sketch[at] = parseInt(bits.slice(at * 8, at * 8 + 8) || '0', 2)
  return sketch
}

/**
 * Finds resized and re-encoded copies for a split, by signature alone. Duplicate detection also
 * compares pixels, and so parts some true copies; here that would be a leak, while joining two
 * look-alikes costs nothing.
 */
export function sketchbook({ db, images }: Workbench) {
  const keys: number[] = []
  const pages: Buffer[] = []
  const limit = pLimit(IMAGES_AT_ONCE)
  return {
    async add(hashes: string[]): Promise<void> {
      if (hashes.length === 0) return
      const version = SIGNATURE_VERSION
      const stored = await db.$queryRaw<{ hash: string; bits: Uint8Array }[]>`
        SELECT hash, bits FROM "ImageSketch" WHERE hash = ANY(${hashes}::text[]) AND version = ${version}`
      const known = new Map(stored.map(({ hash, bits }) => [hash, bits]))
      const fresh = await limit.map(
        hashes.filter((hash) => !known.has(hash)),
        async (hash) => ({ hash, version, bits: await sketchOf(await images.get(hash)) }),
      )
      if (fresh.length > 0) await db.imageSketch.createMany({ data: fresh, skipDuplicates: true })
      for (const { hash, bits } of fresh) known.set(hash, bits)
      keys.push(...hashes.map(shortHash))
      pages.push(Buffer.concat(hashes.map((hash) => known.get(hash)!)))
    },
    joinCopies(groups: Groups): void {
      const sketches = new Int32Array(keys.length * WORDS)
      const bytes = new Uint8Array(sketches.buffer)
      let at = 0
      for (const page of pages.splice(0)) at += page.copy(bytes, at)
      for (const [a, b] of lookAlikes(sketches, WORDS)) groups.join(keys[a]!, keys[b]!)
    },
  }
}
