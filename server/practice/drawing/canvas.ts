import { around, crosses, grown, meet, moved, type Box, type Point } from './geometry'
import { CAP_HEIGHT, OUTLINE_UNITS, outlineOf } from './lettering'
import { INK, PAPER } from './palette'

interface TextStyle {
  size?: number
  bold?: boolean
  fill?: string
  align?: keyof typeof alignments
  /** Hides the grid lines behind the text. */
  backing?: string
}
const alignments = { left: 0, centre: 0.5, right: 1 }

interface Paint {
  fill?: string
  stroke?: string
  width?: number
  dashed?: boolean
  opacity?: number
}

/** Clear pixels kept around all text. */
const CLEARANCE = 3
const EDGE = 10

const attributes = ({ fill = 'none', stroke, width = 1, dashed, opacity = 1 }: Paint) =>
  `fill="${fill}" fill-opacity="${opacity}"` +
  (stroke ? ` stroke="${stroke}" stroke-width="${width}"` : '') +
  (dashed ? ' stroke-dasharray="7 6"' : '')

/** An SVG in the making, which notices text that is clipped or runs into a line or other text. */
export class Canvas {
  private readonly shapes: string[] = []
  private readonly labels: Box[] = []
  private readonly strokes: [Point, Point][] = []

  constructor(
    readonly width: number,
    readonly height: number,
  ) {}

  rect({ left, top, right, bottom }: Box, paint: Paint, corner = 0): void {
    this.shapes.push(
      `<rect x="${left}" y="${top}" width="${right - left}" height="${bottom - top}" rx="${corner}" ${attributes(paint)}/>`,
    )
  }

  /** A shape that text may stand on, such as a fill or a grid line. */
  backdrop(points: Point[], paint: Paint): void {
    const list = points.map(({ x, y }) => `${x.toFixed(2)},${y.toFixed(2)}`).join(' ')
    this.shapes.push(`<polyline points="${list}" ${attributes(paint)}/>`)
  }

  /** A line that text must keep clear of. */
  line(points: Point[], paint: Paint): void {
    this.backdrop(points, paint)
    this.keepClear(points)
  }

  circle(centre: Point, radius: number, paint: Paint): void {
    this.shapes.push(
      `<circle cx="${centre.x}" cy="${centre.y}" r="${radius}" ${attributes(paint)}/>`,
    )
    this.keepClear(Array.from({ length: 25 }, (_, i) => moved(centre, (i * Math.PI) / 12, radius)))
  }

  /** Writes text whose capitals are centred on `at.y`, and returns the box that it fills. */
  text(content: string, at: Point, style: TextStyle = {}): Box {
    const { size = 17, bold, fill = INK, backing } = style
    const box = this.measure(content, at, style)
    const scale = size / OUTLINE_UNITS
    const baseline = Math.round(at.y + (size * CAP_HEIGHT) / 2)
    if (backing) this.rect(grown(box, 2), { fill: backing }, 3)
    this.shapes.push(
      `<path transform="matrix(${scale} 0 0 ${-scale} ${box.left} ${baseline})" fill="${fill}" d="${outlineOf(content, bold ? 600 : 400).path}"/>`,
    )
    this.labels.push(box)
    return box
  }

  /** Writes text at the first of several places that is clear. */
  label(content: string, places: Point[], style: TextStyle = {}): Box {
    const clear = places.find((at) => this.isClear(this.measure(content, at, style), this.labels))
    return this.text(content, clear ?? places[0]!, style)
  }

  isTidy(): boolean {
    return this.labels.every((box, index) => this.isClear(box, this.labels.slice(0, index)))
  }

  toSvg(): string {
    return (
      `<svg xmlns="http://www.w3.org/2000/svg" width="${this.width}" height="${this.height}" stroke-linejoin="round" stroke-linecap="round">` +
      `<rect width="100%" height="100%" fill="${PAPER}"/>${this.shapes.join('')}</svg>`
    )
  }

  private keepClear(points: Point[]): void {
    for (let i = 1; i < points.length; i++) this.strokes.push([points[i - 1]!, points[i]!])
  }

  private measure(content: string, at: Point, { size = 17, bold, align = 'centre' }: TextStyle) {
    const width = outlineOf(content, bold ? 600 : 400).width * size
    return around({ x: at.x + width * (0.5 - alignments[align]), y: at.y }, width / 2, size * 0.45)
  }

  private isClear(box: Box, others: Box[]): boolean {
    const room = grown(box, CLEARANCE)
    return (
      Math.min(box.left, box.top, this.width - box.right, this.height - box.bottom) >= EDGE &&
      !others.some((other) => meet(room, other)) &&
      !this.strokes.some(([a, b]) => crosses(a, b, room))
    )
  }
}
