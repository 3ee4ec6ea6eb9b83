import type { ContractKind } from '@/core/answers'
import type { Family, Move } from './routes/route'
import { skills, type SkillName } from './skills'

/** The answer contracts that a question of each skill can honestly have. */
const compatibility: Record<SkillName, readonly ContractKind[]> = {
  'multi-hop': [
    'number',
    'fraction',
    'expression',
    'coordinate',
    'category',
    'choice',
    'rationale',
  ],
  aggregation: ['number', 'fraction', 'choice'],
  constraint: ['number', 'fraction', 'coordinate', 'list', 'category', 'boolean', 'choice'],
  inverse: ['number', 'coordinate', 'category', 'choice', 'assertion'],
  comparison: ['number', 'fraction', 'list', 'category', 'boolean', 'choice', 'rationale'],
  extrema: ['number', 'coordinate', 'category', 'choice'],
  conversion: ['number', 'coordinate', 'choice'],
  rate: ['number', 'fraction', 'choice'],
  interpolation: ['number', 'coordinate'],
  symbolic: ['expression', 'equation', 'number', 'assertion'],
  counting: ['number', 'fraction'],
  counterfactual: ['number', 'fraction', 'coordinate', 'list', 'boolean', 'choice', 'rationale'],
  distractors: ['choice'],
  localization: ['category', 'region'],
  calibration: ['number', 'fraction'],
  verifiability: ['number', 'list', 'assertion'],
  disambiguation: ['number', 'category'],
  'visual-dependence': ['number', 'choice'],
}

/** These contracts wrap an answer of another form, so a move need not list them. */
function canEndIn(move: Move, contract: ContractKind): boolean {
  if (contract === 'choice' || contract === 'rationale') return true
  if (contract === 'region') return move.skills.includes('localization')
  return move.contracts.includes(contract === 'assertion' ? 'number' : contract)
}

/** The moves that can exercise this skill and end in this contract. With none, there is no operator. */
export function movesFor(family: Family, skill: SkillName, contract: ContractKind): Move[] {
  if (!compatibility[skill].includes(contract)) return []
  return family.moves.filter(
    (move) => (skills[skill].universal || move.skills.includes(skill)) && canEndIn(move, contract),
  )
}

export type TolerancePolicy = 'none' | 'optional' | 'required'

/** A count is never approximate, and a tolerance on a share could be of 1 or of 100. */
export function tolerancePolicy(
  readings: Family['readings'],
  skill: SkillName | 'custom',
  contract: ContractKind,
): TolerancePolicy {
  if (skill === 'counting' || (contract !== 'number' && contract !== 'coordinate')) return 'none'
  if (skill === 'interpolation' || readings === 'uncertain') return 'required'
  return readings === 'estimated' ? 'optional' : 'none'
}
