import { BETWEEN_VALUES } from './facets'

/** Places in an index, each a sample's. */
export type Slots = Int32Array

/** Keeps some of the slots, in their order. */
export type Sieve = (slots: Slots) => Slots

export function withRoom(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array
  const grown = new Int32Array(Math.ceil(length * 1.5))
  grown.set(array)
  return grown
}

/** One facet of every sample. Each distinct cell is held once, and a sample holds its code. */
export class Column {
  private codes: Int32Array = new Int32Array(1024)
  private readonly codeOf = new Map<string | null, number>()
  private readonly cells: string[][] = []

  set(slot: number, cell: string | null): void {
    let code = this.codeOf.get(cell)
    if (code === undefined) {
      code = this.cells.push([...new Set(cell ? cell.split(BETWEEN_VALUES) : [])]) - 1
      this.codeOf.set(cell, code)
    }
    this.codes = withRoom(this.codes, slot + 1)
    this.codes[slot] = code
  }

  at(slot: number): readonly string[] {
    return this.cells[this.codes[slot]!]!
  }

  /** Tests each distinct cell once, and so holds only until the column changes. */
  sieve(test: (values: readonly string[]) => boolean): Sieve {
    const { codes } = this
    const passes = Uint8Array.from(this.cells, (values) => Number(test(values)))
    return (slots) => passing(slots, codes, passes)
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

  /** A counting sort by each sample's first value. Ties keep their order. */
  sort(slots: Slots, compare: (a?: string, b?: string) => number): Slots {
    const { codes, cells } = this
    const tally = this.tally(slots)
    const inOrder = [...cells.keys()].sort((a, b) => compare(cells[a]![0], cells[b]![0]))
    const next = new Int32Array(cells.length)
    inOrder.reduce((start, code) => (next[code] = start) + tally[code]!, 0)
    const sorted = new Int32Array(slots.length)
    for (let at = 0; at < slots.length; at++) sorted[next[codes[slots[at]!]!]!++] = slots[at]!
    return sorted
  }
}

function passing(slots: Slots, codes: Int32Array, passes: Uint8Array): Slots {
  const kept = new Int32Array(slots.length)
  let length = 0
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at]!
    // With no branch, which the processor would often guess wrongly.
    kept[length] = slot
    length += passes[codes[slot]!]!
  }
  return kept.subarray(0, length)
}
