import { allOf, different, equal, undecided, type Comparison } from '../comparison'

type CompareItems<T> = (a: T, b: T) => Comparison

const unevenly = different('The answers have different numbers of parts.')

export function matchInOrder<T>(a: T[], b: T[], compare: CompareItems<T>): Comparison {
  if (a.length !== b.length) return unevenly
  return allOf(
    a.map((item, i) => compare(item, b[i]!)),
    'The parts are the same, in order.',
  )
}

/**
 * Pairs every item with one of the other side, in any order. A tolerance is not transitive, so
 * taking the first match could miss a pairing: this searches by augmenting paths.
 */
export function matchAll<T>(a: T[], b: T[], compare: CompareItems<T>): Comparison {
  if (a.length !== b.length) return unevenly
  const known = a.map((): Comparison['outcome'][] => [])
  const outcome = (i: number, j: number) => (known[i]![j] ??= compare(a[i]!, b[j]!).outcome)
  if (pairsUp(a.length, (i, j) => outcome(i, j) === 'equal'))
    return equal('The parts are the same.')
  return pairsUp(a.length, (i, j) => outcome(i, j) !== 'different')
    ? undecided('Some parts cannot be compared.')
    : different('A part of one answer is missing from the other.')
}

function pairsUp(count: number, fits: (i: number, j: number) => boolean): boolean {
  const partners = new Map<number, number>()
  function place(i: number, tried: Set<number>): boolean {
    for (let step = 0; step < count; step++) {
      const j = (i + step) % count
      if (tried.has(j) || !fits(i, j)) continue
      tried.add(j)
      if (partners.has(j) && !place(partners.get(j)!, tried)) continue
      partners.set(j, i)
      return true
    }
    return false
  }
  return Array.from({ length: count }).every((_, i) => place(i, new Set()))
}
