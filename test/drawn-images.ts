import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import sharp from 'sharp'
import { folderImageStore } from '@/server/images/store'
import { OUTLINE_UNITS, outlineOf } from '@/server/practice/drawing/lettering'

/** Text as SVG outlines, so that no test depends on the machine's fonts. `y` is the baseline. */
export function label(text: string, x: number, y: number, size = 18, fill = 'black'): string {
  const scale = size / OUTLINE_UNITS
  const transform = `translate(${x} ${y}) scale(${scale} ${-scale})`
  return `<path transform="${transform}" fill="${fill}" d="${outlineOf(text, 400).path}"/>`
}

export const rect = (x: number, y: number, width: number, height: number, fill = 'black') =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}"/>`

/** A temporary image store, and a way to draw SVG on white into it. */
export async function drawingStore() {
  const folder = await mkdtemp(path.join(tmpdir(), 'verievol-drawn-'))
  const store = folderImageStore(folder)
  return {
    folder,
    store,
    async draw(body: string, width = 500, height = 250) {
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${body}</svg>`
      return store.put(
        await sharp(Buffer.from(svg)).flatten({ background: 'white' }).png().toBuffer(),
      )
    },
    remove: () => rm(folder, { recursive: true }),
  }
}
