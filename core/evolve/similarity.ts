/** Chinese has no spaces, so each of its characters counts as a word. */
const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu

function wordPairs(text: string): Set<string> {
  const words = text.normalize('NFKC').toLowerCase().match(WORD) ?? []
  return new Set(words.map((word, index) => `${word} ${words[index + 1] ?? ''}`))
}

/** The Jaccard index of two texts' pairs of neighbouring words, from 0 to 1. */
export function similarity(a: string, b: string): number {
  const [ours, theirs] = [wordPairs(a), wordPairs(b)]
  const shared = [...ours].filter((pair) => theirs.has(pair)).length
  return shared / (ours.size + theirs.size - shared || 1)
}
