import { grown, type Box } from '../drawing/geometry'

/** A number that can be read from a figure. */
export interface Fact {
  /** Its name in a Python check. */
  name: string
  /** Where to look, without the value. No two facts of a figure share it. */
  what: string
  value: number
  box: Box
}

/** Leaves a crop enough blank paper to show the watermark. */
const PADDING = 9

export const fact = (name: string, what: string, value: number, box: Box): Fact => ({
  name: name.toLowerCase().replace(/\W+/g, '_'),
  what,
  value,
  box: grown(box, PADDING),
})
