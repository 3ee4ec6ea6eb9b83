import type { RouteName } from '@/core/evolve/routes'
import type { Random } from '@/core/random'
import type { Canvas } from '../drawing/canvas'
import { grown, type Box } from '../drawing/geometry'
import type { Question } from './question'

/** A number that can be read from a figure. */
export interface Fact {
  /** Its name in a Python check. */
  name: string
  /** Where to look, without the value. No two facts of a figure share it. */
  what: string
  value: number
  box: Box
}

export interface Drawing {
  canvas: Canvas
  /** One sentence that a viewer might say of the figure. */
  caption: string
  facts: Fact[]
  easy: Question[]
  hard: Question[]
}

export interface FigureKind {
  name: string
  route: RouteName
  /** May be untidy or ask something with no single answer, and is then drawn again. */
  draw(random: Random): Drawing
}

/** Leaves a crop enough blank paper to show the watermark. */
const PADDING = 9

export const fact = (name: string, what: string, value: number, box: Box): Fact => ({
  name: name.toLowerCase().replace(/\W+/g, '_'),
  what,
  value,
  box: grown(box, PADDING),
})
