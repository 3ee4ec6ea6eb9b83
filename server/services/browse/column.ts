import { BETWEEN_VALUES } from './facets'

/** Places in an index, each a sample's. */
export type Slots = Int32Array

export function keep(slots: Slots, test: (slot: number) => unknown): Slots {
  const kept = new Int32Array(slots.length)
  let length = 0
  for (let at = 0; at < slots.length; at++) if (test(slots[at]!)) kept[length++] = slots[at]!
  return kept.subarray(0, length)
}

export function withRoom(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array
  const grown = new Int32Array(Math.ceil(length * 1.5))
  grown.set(array)
  return grown
}

/** One facet of every sample. Each distinct cell is held once, and a sample holds its code. */
export class Column {
  private codes: Int32Array = new Int32Array(1024)
  private readonly codeOf = new Map<string, number>()
  private readonly cells: string[][] = []

  set(slot: number, cell: string): void {
    let code = this.codeOf.get(cell)
    if (code === undefined) {
      code = this.cells.push([...new Set(cell ? cell.split(BETWEEN_VALUES) : [])]) - 1
      this.codeOf.set(cell, code)
    }
    this.codes = withRoom(this.codes, slot + 1)
    this.codes[slot] = code
  }

  having(slots: Slots, test: (value: string) => boolean): Slots {
    const { codes } = this
    const passes = this.cells.map((values) => values.some(test))
    return keep(slots, (slot) => passes[codes[slot]!])
  }

  private tally(slots: Slots): Int32Array {
    const { codes } = this
    const tally = new Int32Array(this.cells.length)
    for (let at = 0; at < slots.length; at++) tally[codes[slots[at]!]!]!++
    return tally
  }

  /** How many of these samples have each value. */
  count(slots: Slots): Map<string, number> {
    const counts = new Map<string, number>()
    this.tally(slots).forEach((samples, code) => {
      if (samples === 0) return
      for (const value of this.cells[code]!) counts.set(value, (counts.get(value) ?? 0) + samples)
    })
    return counts
  }

  /** A counting sort. Ties keep their order, and samples without a value come last. */
  sort(slots: Slots, compare: (a: string, b: string) => number): Slots {
    const { codes, cells } = this
    const tally = this.tally(slots)
    const inOrder = [...cells.keys()].sort((a, b) => {
      const [first, second] = [cells[a]![0], cells[b]![0]]
      return first && second ? compare(first, second) : Number(!first) - Number(!second)
    })
    const next = new Int32Array(cells.length)
    inOrder.reduce((start, code) => (next[code] = start) + tally[code]!, 0)
    const sorted = new Int32Array(slots.length)
    for (let at = 0; at < slots.length; at++) sorted[next[codes[slots[at]!]!]!++] = slots[at]!
    return sorted
  }
}
