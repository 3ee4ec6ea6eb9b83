import type { ContractKind } from '@/core/answers'
import type { SkillName } from '../skills'

/** One of a route's own operators in table 9: a kind of question that such an image supports. */
export interface Move {
  title: string
  /** What to ask about. The form of the answer is left to the contract. */
  instruction: string
  skills: readonly SkillName[]
  contracts: readonly ContractKind[]
}

/** A family of images: a visual route, or a topic. */
export interface Family {
  title: string
  /** How the router knows it. */
  shows: string
  /** What must stay necessary. */
  evidence: string
  /** What the evolver must avoid, and the judge rejects. */
  rejects: readonly string[]
  /** Whether its values are printed, may have to be read off a scale, or are spread by noise. */
  readings: 'exact' | 'estimated' | 'uncertain'
  moves: readonly Move[]
}

export const move = (
  title: string,
  instruction: string,
  skills: readonly SkillName[],
  contracts: readonly ContractKind[],
): Move => ({ title, instruction, skills, contracts })
