import { seededRandom } from '@/core/random'
import { angles } from './angles'
import { barChart } from './bar-chart'
import type { Drawing, FigureKind } from './figure'
import { functionPlot } from './function-plot'
import { grid } from './grid'
import { lineChart } from './line-chart'
import { hasOneAnswer } from './question'
import { table } from './table'
import { triangle } from './triangle'
import { vennDiagram } from './venn-diagram'
import { weightedGraph } from './weighted-graph'

export const kinds: FigureKind[] = [
  barChart,
  angles,
  vennDiagram,
  functionPlot,
  table,
  weightedGraph,
  lineChart,
  triangle,
  grid,
]

export interface Figure extends Drawing {
  /** 32 bits, from which all the rest follows. */
  id: number
  kind: FigureKind
}

export function figureOf(id: number): Figure {
  const kind = kinds[id % kinds.length]!
  const random = seededRandom('figure', id)
  for (;;) {
    const drawing = kind.draw(random)
    if ([...drawing.easy, ...drawing.hard].every(hasOneAnswer) && drawing.canvas.isTidy()) {
      return { ...drawing, id, kind }
    }
  }
}
