import { compareByAssertions } from './assertion'
import { isSameOption } from './choice'
import { different, equal, isEqual, undecided, type Comparison } from './comparison'
import type { Contract } from './contract'
import type { Expression } from './maths/expression'
import { interpret, type Answer } from './read'
import { compareBoxes } from './region'
import { compareValues } from './values/compare'
import { tidy } from './values/tidy'
import { parseUnit } from './values/units'
import { isMaths, partsOf, type Rules, type Value } from './values/value'

function rulesOf(contract: Contract, rounded: Rules['rounded']): Rules {
  const {
    tolerance,
    decimals,
    ordered,
    aliases,
    unit: name,
  } = contract as Omit<Rules, 'unit'> & { unit?: string }
  const unit = (name && parseUnit(tidy(name))) || undefined
  const colonsAreRatios = contract.kind === 'fraction'
  return {
    tolerance,
    decimals,
    ordered,
    aliases,
    unit,
    rounded,
    colonsAreRatios,
    lettersAreUnits: Boolean(unit),
  }
}

export function compareRead(
  a: Answer,
  b: Answer,
  contract: Contract,
  rounded?: Rules['rounded'],
): Comparison {
  if (contract.kind === 'choice' && a.type === 'option' && b.type === 'option') {
    if (a.index === b.index) return equal('The answers name the same option.')
    return isSameOption(contract.choices, a.index, b.index)
      ? equal('The two options have the same text.')
      : different('The answers name different options.')
  }
  if (contract.kind === 'region' && a.type === 'box' && b.type === 'box') {
    return compareBoxes(a.box, b.box, contract.minOverlap)
  }
  if (a.type !== 'value' || b.type !== 'value')
    return undecided('A box cannot be compared with a name.')
  if (contract.kind === 'assertion' && contract.assertions?.length) {
    return compareByAssertions(a.value, b.value, contract.assertions)
  }
  const result = compareValues(a.value, b.value, rulesOf(contract, rounded))
  return contract.kind === 'rationale' &&
    !isEqual(result) &&
    !(isMaths(a.value) && isMaths(b.value))
    ? undecided('Free-form answers may say one thing in different words.')
    : result
}

function compareTexts(a: string, b: string, contract: Contract, isSupplied: boolean): Comparison {
  const [left, right] = [interpret(a, contract), interpret(b, contract)]
  if (!left.ok) return undecided(left.reason)
  if (!right.ok) return undecided(right.reason)
  const rounded = isSupplied && right.type === 'value' ? new Set(amountsIn(right.value)) : undefined
  return compareRead(left, right, contract, rounded)
}

function amountsIn(value: Value): Expression[] {
  if (value.type === 'quantity') return [value.amount]
  return value.type === 'relation' ? value.sides : partsOf(value).flatMap(amountsIn)
}

/** The outcome is the same in either order. */
export const compareAnswers = (a: string, b: string, contract: Contract): Comparison =>
  compareTexts(a, b, contract, false)

/** Whether two stored answers are one label: the very same text is, even where it cannot be read. */
export const sameLabel = (a: string | null, b: string | null, contract: Contract): boolean =>
  a !== null && b !== null && (a === b || compareAnswers(a, b, contract).outcome === 'equal')

/**
 * As `compareAnswers`, but a supplied `25.1327` agrees with `8π` to its own digits. This is for
 * finding label conflicts, and never for a vote, a gate or a reward.
 */
export const agreesWithSupplied = (
  answer: string,
  supplied: string,
  contract: Contract,
): Comparison => compareTexts(answer, supplied, contract, true)
