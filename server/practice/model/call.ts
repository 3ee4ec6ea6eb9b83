import type { Random } from '@/core/random'
import type { ScaledBox } from '@/core/trace/region'
import type { Source } from '../figure-image'
import type { Fact } from '../figures/fact'
import type { Figure } from '../figures/kinds'

/** What a role is given of a request: its opening message, and never an earlier request. */
export interface Call {
  text: string
  /** For each image, the figures that it may show or be cut from. */
  sources: Source[][]
  temperature: number
  /** Seeded by the request, so that the same request always gets the same reply. */
  random: Random
}

export interface Reply {
  json: object
  /** A tool that it would make sense to call first. */
  tool?: { tool: string; args: object }
}

export type Role = (call: Call) => Reply

/** The bodies of the sections that `section` wrote under this tag. */
export const sections = (text: string, tag: string): string[] =>
  text
    .split(`\n</${tag}>`)
    .slice(0, -1)
    .map((part) => part.slice(part.indexOf(`<${tag}>\n`) + tag.length + 3))

export const sectionOf = (text: string, tag: string): string => sections(text, tag)[0] ?? ''

export const optionsOf = (text: string): string[] =>
  sections(text, 'question-options').flatMap((body) =>
    body.split('\n').map((line) => line.slice('A. '.length)),
  )

export function regionOf({ box }: Fact, { canvas }: Figure): ScaledBox {
  const scaled = (pixel: number, side: number) =>
    Math.min(1000, Math.max(0, Math.round((1000 * pixel) / side)))
  return {
    image: 1,
    left: scaled(box.left, canvas.width),
    top: scaled(box.top, canvas.height),
    right: scaled(box.right, canvas.width),
    bottom: scaled(box.bottom, canvas.height),
  }
}

export const evidenceOf = (fact: Fact, value: number, figure: Figure) => ({
  what: fact.what,
  value: `${value}`,
  region: regionOf(fact, figure),
})
