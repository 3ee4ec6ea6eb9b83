import { LRUCache } from 'lru-cache'
import { Fault } from '@/core/errors'
import type { Db, Tx } from '@/server/db/types'
import type { ImageStore } from '@/server/images/store'
import { samePicture } from './same-picture'
import { SIGNATURE_VERSION, signatureOf, type Signature } from './signature'

/** How many of the nearest images are compared pixel by pixel. */
const SHORTLIST = 3
/** Unrelated images differ in about half of their bits. */
const MAX_DIFFERING = 0.3

async function nearest(db: Tx, { nearCells, bits }: Signature): Promise<string[]> {
  const rows = await db.$queryRaw<{ hash: string; differing: bigint }[]>`
    SELECT hash, bit_count(bits # ${bits}::varbit) AS differing FROM "ImageSignature"
    WHERE cell = ANY(${nearCells}::int[]) AND version = ${SIGNATURE_VERSION}
    ORDER BY differing, hash LIMIT ${SHORTLIST}`
  return rows.filter((row) => row.differing <= bits.length * MAX_DIFFERING).map((row) => row.hash)
}

/**
 * Gives, for an image's hash, that of the first image seen of which it is a resized or re-encoded
 * copy, or else its own. The answer holds across datasets and is stored. Never call it inside a
 * transaction.
 */
export function originals(db: Db, images: ImageStore): (hash: string) => Promise<string> {
  // One lost file must not stop the checks of every other image.
  const read = (hash: string) =>
    images.get(hash).catch((error: unknown) => {
      if (error instanceof Fault) return null
      throw error
    })
  const stored = (tx: Tx, hash: string) =>
    tx.imageSignature.findUnique({
      where: { hash, version: SIGNATURE_VERSION },
      select: { original: true },
    })

  async function sign(hash: string): Promise<string> {
    const bytes = await read(hash)
    if (!bytes) return hash
    const signature = await signatureOf(bytes)
    const compared = new Set<string>()
    let match: string | undefined
    // Pixels are compared outside the lock, so look again for a copy that came meanwhile.
    for (;;) {
      const outcome = await db.$transaction(async (tx) => {
        await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('verievol signatures'))`
        const known = await stored(tx, hash)
        if (known) return known.original
        const searched = match ? null : signature
        const near = searched ? await nearest(tx, searched) : []
        const waiting = near.filter((other) => !compared.has(other))
        if (waiting.length > 0) return waiting
        const row = {
          hash,
          version: SIGNATURE_VERSION,
          original: match ?? hash,
          cell: searched?.cell ?? null,
          bits: searched?.bits ?? null,
        }
        await tx.imageSignature.upsert({ where: { hash }, create: row, update: row })
        return row.original
      })
      if (typeof outcome === 'string') return outcome
      for (const other of outcome) {
        compared.add(other)
        const theirs = match ? null : await read(other)
        if (theirs && (await samePicture(bytes, theirs))) match = other
      }
    }
  }

  const cache = new LRUCache<string, string>({
    max: 10_000,
    ignoreFetchAbort: true,
    fetchMethod: async (hash) => (await stored(db, hash))?.original ?? sign(hash),
  })
  return (hash) => cache.forceFetch(hash)
}
