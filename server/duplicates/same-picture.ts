import sharp from 'sharp'

const MAX_SIDE = 1024
/** In grey levels, after a blur that evens out compression noise and spares a changed digit. */
const MAX_GAP = 20

/** Whether one is a resized or re-encoded copy of the other: no spot may differ. */
export async function samePicture(a: Uint8Array, b: Uint8Array): Promise<boolean> {
  const images = [a, b].map((bytes) => sharp(bytes, { failOn: 'error' }))
  const sizes = await Promise.all(images.map((image) => image.metadata()))
  const width = Math.min(MAX_SIDE, ...sizes.map((size) => size.width))
  const height = Math.min(MAX_SIDE, ...sizes.map((size) => size.height))
  const [ours, theirs] = await Promise.all(
    images.map((image) =>
      image.resize(width, height, { fit: 'fill' }).greyscale().blur(1).raw().toBuffer(),
    ),
  )
  return ours!.every((value, i) => Math.abs(value - theirs![i]!) <= MAX_GAP)
}
