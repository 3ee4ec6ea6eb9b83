export interface Comparison {
  /** `undecided` never passes. */
  outcome: 'equal' | 'different' | 'undecided'
  reason: string
}

export const equal = (reason: string): Comparison => ({ outcome: 'equal', reason })
export const different = (reason: string): Comparison => ({ outcome: 'different', reason })
export const undecided = (reason: string): Comparison => ({ outcome: 'undecided', reason })

export const isEqual = ({ outcome }: Comparison) => outcome === 'equal'

/** Equal when every part is. One difference settles it, even beside an undecided part. */
export function allOf(parts: readonly Comparison[], reason: string): Comparison {
  return (
    parts.find(({ outcome }) => outcome === 'different') ??
    parts.find(({ outcome }) => outcome === 'undecided') ??
    equal(reason)
  )
}

/** Equal when some reading is, and different only when all are. */
export function anyOf(first: Comparison, ...others: Comparison[]): Comparison {
  const all = [first, ...others]
  return all.find(isEqual) ?? all.find(({ outcome }) => outcome === 'undecided') ?? first
}
