import type { RouteName } from '@/core/evolve/routes'
import type { Random } from '@/core/random'
import type { Canvas } from '../drawing/canvas'
import type { Fact } from './fact'
import type { Question } from './question'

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
