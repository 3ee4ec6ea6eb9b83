/** Resized and re-encoded copies differ in a few bits in a hundred, and unrelated images in half. */
const MAX_DIFFERING = 0.12
/** Figures from one template share some words by the thousand, and a copy shares others too. */
const MAX_TRIED = 8

export function onesIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555)
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}

/**
 * Pairs of sketches that are nearly equal, by index, found through a 32-bit word that they share.
 * `sketches` holds them one after another, each `width` words long. A pair may come more than once.
 */
export function* lookAlikes(sketches: Int32Array, width: number): Generator<[number, number]> {
  const count = sketches.length / width
  const limit = width * 32 * MAX_DIFFERING
  function isNear(a: number, b: number): boolean {
    let differing = 0
    for (let word = 0; word < width && differing <= limit; word++)
      differing += onesIn(sketches[a * width + word]! ^ sketches[b * width + word]!)
    return differing <= limit
  }

  const previous = new Int32Array(count)
  for (let word = 0; word < width; word++) {
    const latest = new Map<number, number>()
    for (let index = 0; index < count; index++) {
      // Thirty bits make a key that needs no allocation.
      const key = sketches[index * width + word]! >> 2
      let other = (previous[index] = latest.get(key) ?? -1)
      latest.set(key, index)
      for (let tried = 0; other >= 0 && tried < MAX_TRIED; tried++, other = previous[other]!)
        if (isNear(index, other)) yield [other, index]
    }
  }
}
