import { create, type Font } from 'fontkit'
import { LRUCache } from 'lru-cache'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { packageRoot } from '@/server/package-files'

/** Text as one SVG path, so that no system font is needed. In ems, with y up from the baseline. */
interface Outline {
  path: string
  width: number
}

/** The height of Inter's capitals and digits, in ems. */
export const CAP_HEIGHT = 0.727
/** Outlines are written in thousandths of an em, which keeps their numbers short. */
export const OUTLINE_UNITS = 1000

const fonts = new Map<number, Font>()
const outlines = new LRUCache<string, Outline>({ max: 4000 })

function inter(weight: number): Font {
  const file = `@fontsource/inter/files/inter-latin-${weight}-normal.woff2`
  const font =
    fonts.get(weight) ??
    (create(
      readFileSync(createRequire(path.join(packageRoot, 'package.json')).resolve(file)),
    ) as Font)
  fonts.set(weight, font)
  return font
}

export function outlineOf(text: string, weight: 400 | 600): Outline {
  const key = `${weight} ${text}`
  const known = outlines.get(key)
  if (known) return known
  const font = inter(weight)
  const { glyphs, positions } = font.layout(text)
  const outline = { path: '', width: 0 }
  for (const [index, glyph] of glyphs.entries()) {
    if (glyph.id === 0) throw new Error(`The font cannot write "${text}"`)
    outline.path += glyph.path
      .scale(OUTLINE_UNITS / font.unitsPerEm)
      .translate(outline.width * OUTLINE_UNITS, 0)
      .toSVG()
    outline.width += positions[index]!.xAdvance / font.unitsPerEm
  }
  outlines.set(key, outline)
  return outline
}
