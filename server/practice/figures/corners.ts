import type { Random } from '@/core/random'
import type { Canvas } from '../drawing/canvas'
import { fitter, moved, radians, type Point } from '../drawing/geometry'

type Letters = [string, string, string, string, string]

export const cornerLetters = (random: Random): Letters =>
  [...random.pick(['ABCDE', 'PQRST', 'JKLMN', 'DEFGH', 'RSTUV', 'KLMNP'])] as Letters

/** Lays a construction on the page, a little turned and perhaps mirrored. Its y runs up. */
export function laidOut<const Points extends readonly Point[]>(
  canvas: Canvas,
  points: Points,
  random: Random,
): { [Index in keyof Points]: Point } {
  const mirror = random.pick([1, -1])
  const upright = points.map(({ x, y }) => ({ x: x * mirror, y: -y }))
  const room = { left: 70, top: 62, right: canvas.width - 70, bottom: canvas.height - 70 }
  const turn = radians(random.pick([0, 0, random.int(-14, 14)]))
  return upright.map(fitter(upright, turn, room)) as { [Index in keyof Points]: Point }
}

export function nameCorner(canvas: Canvas, letter: string, corner: Point, outwards: number): void {
  canvas.text(letter, moved(corner, outwards, 24), { size: 22, bold: true })
}
