import { keep, withRoom, type Slots } from './column'

/** 512 bits a sample, of which a question of usual length sets about a third. */
const WORDS = 16

/** Lower case as PostgreSQL has it, letter by letter, in UTF-8. */
const fold = (text: string) =>
  Buffer.from(text.replace(/[Σİ]/g, (letter) => (letter === 'Σ' ? 'σ' : 'i')).toLowerCase())

/** Sets a bit for every three bytes in a row: three Latin letters, or one Chinese character. */
function sign(bytes: Buffer, signatures: Int32Array, start: number): void {
  for (let at = 2; at < bytes.length; at++) {
    const trigram = (bytes[at - 2]! << 16) | (bytes[at - 1]! << 8) | bytes[at]!
    const bit = Math.imul(trigram, 0x9e3779b1) >>> 23
    signatures[start + (bit >> 5)]! |= 1 << (bit & 31)
  }
}

/** Finds substrings. Trigram signatures rule most texts out, and only the rest are read. */
export class TextIndex {
  /** One character to a byte, which is the most compact string that V8 has. */
  private readonly texts: string[] = []
  private signatures: Int32Array = new Int32Array(1024 * WORDS)

  append(text: string): void {
    const start = this.texts.length * WORDS
    this.signatures = withRoom(this.signatures, start + WORDS)
    const bytes = fold(text)
    sign(bytes, this.signatures, start)
    this.texts.push(bytes.toString('latin1'))
  }

  /** Those of the slots whose text holds every term, in either case. */
  holding(slots: Slots, terms: readonly string[]): Slots {
    const { texts, signatures } = this
    const folded = terms.map(fold)
    const wanted = new Int32Array(WORDS)
    for (const term of folded) sign(term, wanted, 0)
    let found = slots
    wanted.forEach((bits, word) => {
      if (bits) found = keep(found, (slot) => (signatures[slot * WORDS + word]! & bits) === bits)
    })
    for (const term of folded.map((bytes) => bytes.toString('latin1'))) {
      found = keep(found, (slot) => texts[slot]!.includes(term))
    }
    return found
  }
}
