import type { Random } from '@/core/random'
import { Canvas } from './canvas'
import { MUTED } from './palette'

const sizes = [
  [680, 500],
  [720, 520],
  [760, 540],
  [800, 560],
] as const

export function blankPage(random: Random): Canvas {
  const [width, height] = random.pick(sizes)
  return new Canvas(width, height)
}

/** A page whose first 90 pixels hold a heading. */
export function titledPage(random: Random, title: string, subtitle: string): Canvas {
  const canvas = blankPage(random)
  const align = random.pick(['left', 'centre'] as const)
  const x = align === 'left' ? 36 : canvas.width / 2
  canvas.text(title, { x, y: 38 }, { size: 22, bold: true, align })
  canvas.text(subtitle, { x, y: 66 }, { size: 15, fill: MUTED, align })
  return canvas
}
