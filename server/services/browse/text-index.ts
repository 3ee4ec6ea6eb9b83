import { withRoom, type Sieve, type Slots } from './column'

/** To a sample's signature, of which a question of usual length sets about a third. */
const BITS = 512

/** Lower case as PostgreSQL has it, letter by letter, in UTF-8. */
const fold = (text: string) =>
  Buffer.from(text.replace(/[Σİ]/g, (letter) => (letter === 'Σ' ? 'σ' : 'i')).toLowerCase())

/** The bit for the three bytes that end here: three Latin letters, or one Chinese character. */
const bitAt = (bytes: Buffer, at: number) =>
  Math.imul((bytes[at - 2]! << 16) | (bytes[at - 1]! << 8) | bytes[at]!, 0x9e3779b1) >>> 23

/** Finds substrings. Trigram signatures rule most texts out, and only the rest are read. */
export class TextIndex {
  /** One character to a byte, which is the most compact string that V8 has. */
  private readonly texts: string[] = []
  /** Sliced: a word holds one bit of the signatures of 32 samples, which are so tested at once. */
  private signatures: Int32Array = new Int32Array(32 * BITS)

  append(text: string): void {
    const slot = this.texts.length
    const start = (slot >> 5) * BITS
    const signatures = (this.signatures = withRoom(this.signatures, start + BITS))
    const bytes = fold(text)
    for (let at = 2; at < bytes.length; at++) signatures[start + bitAt(bytes, at)]! |= 1 << slot
    this.texts.push(bytes.toString('latin1'))
  }

  /** One bit for each slot, set where its text may hold these terms. */
  private candidates(terms: readonly Buffer[]): Int32Array {
    const { signatures } = this
    const wanted = new Set<number>()
    for (const term of terms) for (let at = 2; at < term.length; at++) wanted.add(bitAt(term, at))
    const bits = [...wanted]
    const words = new Int32Array((this.texts.length + 31) >> 5)
    for (let group = 0; group < words.length; group++) {
      let word = -1
      for (let at = 0; word && at < bits.length; at++) word &= signatures[group * BITS + bits[at]!]!
      words[group] = word
    }
    return words
  }

  /**
   * Keeps the slots whose text holds every term, in either case, and the one named besides. It
   * reads a text only once, and holds until one is appended.
   */
  sieve(terms: readonly string[], besides?: number): Sieve {
    const folded = terms.map(fold)
    const needles = folded.map((bytes) => bytes.toString('latin1'))
    const hits = this.candidates(folded)
    const read = new Int32Array(hits.length)
    if (besides !== undefined) for (const set of [hits, read]) set[besides >> 5]! |= 1 << besides
    return (slots) => holding(slots, this.texts, needles, hits, read)
  }
}

function holding(
  slots: Slots,
  texts: readonly string[],
  needles: readonly string[],
  hits: Int32Array,
  read: Int32Array,
): Slots {
  const kept = new Int32Array(slots.length)
  let length = 0
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at]!
    const group = slot >> 5
    const bit = 1 << slot
    if (!(hits[group]! & bit)) continue
    if (!(read[group]! & bit)) {
      read[group]! |= bit
      for (const needle of needles) if (!texts[slot]!.includes(needle)) hits[group]! &= ~bit
    }
    if (hits[group]! & bit) kept[length++] = slot
  }
  return kept.subarray(0, length)
}
