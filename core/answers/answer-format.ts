import { letterOf } from './choice'
import type { Contract, ContractKind } from './contract'

const forms: Record<Exclude<ContractKind, 'choice'>, string> = {
  number: 'one number',
  fraction: 'one fraction, ratio or percentage, whichever the question asks for',
  expression: 'just the final value, expression or word',
  equation: 'one equation or inequality',
  coordinate: 'a point such as (x, y), a value, or an interval with its brackets',
  list: 'all the items, separated by commas',
  boolean: 'yes or no',
  region:
    'the name of the cell, span or node, or else a box as [left, top, right, bottom] on a scale of 0 to 1000',
  category: 'one word or short phrase',
  rationale: 'one short sentence',
  assertion: 'one number, or each quantity asked for as name = value, separated by commas',
}

const exactKinds: ContractKind[] = ['number', 'fraction', 'expression', 'coordinate', 'assertion']

function precisionOf(contract: Contract): string | false {
  const decimals = 'decimals' in contract ? contract.decimals : undefined
  if (decimals === 0) return 'rounded to a whole number'
  if (decimals) return `rounded to ${decimals} decimal place${decimals > 1 ? 's' : ''}`
  const isExact =
    exactKinds.includes(contract.kind) && !('tolerance' in contract && contract.tolerance)
  return isExact && 'exact unless the question asks for rounding'
}

/** One sentence for a prompt. It holds nothing that comes from an answer's value. */
export function answerFormat(contract: Contract): string {
  if (contract.kind === 'choice') {
    return `Answer with the letter of one option, A to ${letterOf(Math.max(0, contract.choices.length - 1))}.`
  }
  const clauses = [
    forms[contract.kind],
    contract.kind === 'list' && contract.ordered && 'in the order asked for',
    'unit' in contract && contract.unit && `in ${contract.unit}`,
    precisionOf(contract),
  ]
  return `Answer with ${clauses.filter(Boolean).join(', ')}.`
}
