import { availableParallelism } from 'node:os'
import { LRUCache } from 'lru-cache'
import type { Piscina } from 'piscina'
import sharp from 'sharp'
import { Fault, messageOf } from '@/core/errors'
import type { Region } from '@/core/trace/region'
import type { ImageStore } from '@/server/images/store'
import { builtFile } from '@/server/package-files'
import type * as thread from './pixel-thread.entry'
import type { Patch } from './probes'
import { rescaled, type Box, type Raster, type Size } from './raster'

/** A larger image is examined at this size, which bounds the time and memory of every probe. */
const MAX_RASTER_PIXELS = 16_000_000
const CACHED_BYTES = 128 * 2 ** 20
const CACHED_RESULTS = 2000

type Probes = typeof thread
type Options<Name extends keyof Probes> = Omit<Parameters<Probes[Name]>[0], keyof Patch>

interface Probed<Result> {
  result: Result
  /** Turns a box in the result into a region of the stored image. */
  place(box: Box): Region
}

export interface Pixels {
  /** Runs a probe in a thread. Identical requests share one job, and later ones its result. */
  probe<Name extends keyof Probes>(
    name: Name,
    region: Region,
    options: Options<Name>,
  ): Promise<Probed<Awaited<ReturnType<Probes[Name]>>>>
  close(): Promise<void>
}

async function decode(bytes: Uint8Array): Promise<{ raster: Raster; original: Size }> {
  const image = sharp(bytes, { failOn: 'error' })
  const { width, height } = await image.metadata()
  const scale = Math.sqrt(MAX_RASTER_PIXELS / (width * height))
  if (scale < 1) image.resize(Math.ceil(width * scale), Math.ceil(height * scale), { fit: 'fill' })
  const { data, info } = await image
    .toColourspace('srgb')
    .raw()
    .toBuffer({ resolveWithObject: true })
  // Shared, so that handing the pixels to a thread copies nothing.
  const shared = new Uint8Array(new SharedArrayBuffer(data.length))
  shared.set(data)
  return {
    raster: { data: shared, width: info.width, height: info.height },
    original: { width, height },
  }
}

/** Apart from the probe, so that a cached result keeps no hold on the pixels. */
function placer(image: string, { width, height }: Size, original: Size) {
  return (box: Box): Region => ({ image, ...rescaled(box, { width, height }, original) })
}

async function startThreads(idleMs: number): Promise<Piscina> {
  const { Piscina } = await import('piscina')
  const threads = new Piscina({
    filename: builtFile('pixel-thread'),
    minThreads: 0,
    // Each thread may load an OCR engine of its own.
    maxThreads: Math.min(4, Math.ceil(availableParallelism() / 2)),
    idleTimeout: idleMs,
    // The parent's flags may name loaders, or be ones that a thread refuses.
    execArgv: [],
  })
  // A thread that fails while idle is replaced, and no job is lost with it.
  return threads.on('error', () => {})
}

export function createPixels(images: ImageStore, idleMs: number): Pixels {
  let threads: Promise<Piscina> | undefined

  const rasters = new LRUCache<string, Awaited<ReturnType<typeof decode>>>({
    maxSize: CACHED_BYTES,
    sizeCalculation: ({ raster }) => raster.data.length,
    ignoreFetchAbort: true,
    fetchMethod: async (hash) => decode(await images.get(hash)),
  })

  const results = new LRUCache<string, Probed<unknown>, () => Promise<Probed<unknown>>>({
    max: CACHED_RESULTS,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: run }) => run(),
  })

  async function run(name: string, region: Region, options: object): Promise<Probed<unknown>> {
    threads ??= startThreads(idleMs)
    const [pool, { raster, original }] = await Promise.all([
      threads,
      rasters.forceFetch(region.image),
    ])
    const box = rescaled(region, original, raster)
    const result: unknown = await pool.run({ ...options, raster, box }, { name })
    return { result, place: placer(region.image, raster, original) }
  }

  return {
    async probe(name, region, options) {
      const { image, left, top, right, bottom } = region
      const key = JSON.stringify([name, image, left, top, right, bottom, options])
      try {
        const probed = await results.forceFetch(key, { context: () => run(name, region, options) })
        return probed as Probed<never>
      } catch (cause) {
        if (cause instanceof Fault) throw cause
        throw new Fault(`An image tool failed: ${messageOf(cause)}`, { cause })
      }
    },
    async close() {
      await (await threads)?.destroy()
    },
  }
}
