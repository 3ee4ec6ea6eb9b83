import { Fault } from '@/core/errors'

/** The store works, and does not hold this image. */
export class MissingImage extends Fault {
  override name = 'MissingImage'
}

/** The store cannot be used just now, which says nothing of any image. */
export class StoreUnavailable extends Error {
  override name = 'StoreUnavailable'
}

/** For `.catch` after `images.get`: only an image that is truly gone may be passed over. */
export function nullIfMissing(error: unknown): null {
  if (error instanceof MissingImage) return null
  throw error
}
