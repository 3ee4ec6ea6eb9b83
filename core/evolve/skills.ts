import type { ContractKind } from '@/core/answers'

export interface Skill {
  instruction: string
  /** The answer contracts that such a question can honestly have. */
  contracts: readonly ContractKind[]
}

/** Reasoning skills of table 10. */
export const skills = {
  'multi-hop': {
    instruction:
      'Chain at least two facts from the image, so that the first tells the solver where to look for the next or what to do with it.',
    contracts: ['number', 'choice'],
  },
  aggregation: {
    instruction:
      'Make the solver gather values from three or more separate places in the image and combine them.',
    contracts: ['number', 'fraction'],
  },
  constraint: {
    instruction:
      'Add a condition that only some of the visible items meet, and ask about those. The solver must test each item to learn which they are.',
    contracts: ['number', 'list'],
  },
  inverse: {
    instruction:
      'State a result and ask for the input or missing quantity that would produce it, given what the image shows. Exactly one value may work.',
    contracts: ['number'],
  },
  comparison: {
    instruction:
      'Ask how two quantities compare, where each must first be worked out from the image. They must not tie or be too close to tell apart.',
    contracts: ['number', 'fraction', 'boolean', 'choice'],
  },
  extrema: {
    instruction:
      'Ask for the largest or smallest of a quantity that is not shown but can be derived for each visible item. There must be one winner.',
    contracts: ['number', 'category', 'choice'],
  },
  conversion: {
    instruction:
      'Require a change of unit or scale on top of a reading. The scale is in the image or stated in the question, and the question names the unit of the answer.',
    contracts: ['number'],
  },
  rate: {
    instruction:
      'Ask for a slope, a growth or a relative change between readings that the solver must find. Say which is the base.',
    contracts: ['number', 'fraction'],
  },
  symbolic: {
    instruction:
      'Have the solver turn a relation in the image into algebra. Name each variable and what it stands for.',
    contracts: ['expression', 'equation', 'number'],
  },
  counting: {
    instruction:
      'Ask how many pairs, paths, groups or arrangements of the visible items meet a rule. Say whether order matters and what is excluded.',
    contracts: ['number'],
  },
  counterfactual: {
    instruction:
      'Change one visible thing by a stated rule, hold all else as shown, and ask for the consequence. Describe the change without quoting the old value.',
    contracts: ['number', 'fraction', 'boolean'],
  },
  distractors: {
    instruction:
      'Ask something that takes two or more steps, with wrong options that each follow from one likely misreading or slip, so that none can be ruled out without the image.',
    contracts: ['choice'],
  },
} as const satisfies Record<string, Skill>

export type SkillName = keyof typeof skills
