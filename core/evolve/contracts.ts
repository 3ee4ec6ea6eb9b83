import type { ContractKind } from '@/core/answers'

/** What a question may state that its checker must then know. */
export type Term = 'unit' | 'decimals' | 'tolerance' | 'ordered'

export interface AnswerContract {
  title: string
  /** What the evolver is told to ask for. */
  instruction: string
  terms: readonly Term[]
  /** Its share of the draws. What a program can check gets more, and what can be guessed less. */
  weight: number
  /** Why it is left out of a mix that does not name it. */
  caveat?: string
}

/** The answer contracts of table 11, in its order. */
export const contracts: Record<ContractKind, AnswerContract> = {
  choice: {
    title: 'Multiple choice',
    instruction:
      'Four options of like form and length, exactly one of them right. Each wrong one follows from a likely misreading of the images, so that all four are possible for someone who cannot see them. They will be shuffled, so none refers to another ("both", "none of these"), and none is a bare letter (write "node B"). The question itself says what is sought. Your answer is the right option\'s letter, A for the first.',
    terms: [],
    weight: 2,
  },
  number: {
    title: 'Integer or decimal',
    instruction:
      "One number: not a date or a time of day, and not an easy guess such as 0, 1 or the seed's own answer. The question names its unit, if it has one. Unless it is whole or a short exact decimal, the question says to how many decimal places to round it, and what to take for a constant such as $\\pi$ or $g$.",
    terms: ['unit', 'decimals', 'tolerance'],
    weight: 6,
  },
  fraction: {
    title: 'Fraction, ratio or percentage',
    instruction:
      'One fraction, two-term ratio or percentage. The question says which, and what is divided by what. For a percentage that is not exact, it says to how many decimal places to round.',
    terms: ['decimals'],
    weight: 3,
  },
  expression: {
    title: 'Symbolic expression',
    instruction:
      'One exact expression, such as $3k+2$ or $4\\pi-8$. The question names any variable to use, as a single letter. Every equivalent form is marked right, so do not ask only to simplify or factor.',
    terms: [],
    weight: 2,
  },
  equation: {
    title: 'Equation or inequality',
    instruction:
      'One equation or inequality. The question names its variables, as single letters, with any limits on them, and says what form to give, such as $y=mx+c$. All right answers must be equivalent.',
    terms: [],
    weight: 1,
  },
  coordinate: {
    title: 'Point or interval',
    instruction:
      'One point $(x, y)$ or one interval. The question says which. For a point it fixes the axes, unless the image does; for an interval it says whether the ends belong to it.',
    terms: ['decimals', 'tolerance'],
    weight: 2,
  },
  list: {
    title: 'Set or ranking',
    instruction:
      'Two to six items, separated by commas, each named by a label in the image or in the question. For a set, some items must fail to qualify. For a ranking, the question gives the direction, and nothing ties.',
    terms: ['ordered'],
    weight: 1.5,
  },
  boolean: {
    title: 'Yes or no',
    instruction:
      'Yes or no, on a precise claim that a calculation or a counterexample settles. To someone without the image, either must seem as likely. Do not favour yes.',
    terms: [],
    weight: 0.5,
  },
  region: {
    title: 'Region',
    instruction:
      'The box round one compact part of the first image that has clear edges. The question asks for it as [left, top, right, bottom], from 0 to 1000 across and down the image, and says just what the box encloses.',
    terms: [],
    weight: 1,
    caveat:
      'Models place boxes loosely, and no program checks one, so the label is only as tight as the solver that drew it.',
  },
  category: {
    title: 'Short category',
    instruction:
      'One name, out of at least three that are possible. The question asks for a label exactly as the image writes it, or else lists the words allowed, so that no synonym could also be right.',
    terms: [],
    weight: 1.5,
  },
  rationale: {
    title: 'Short answer with a rationale',
    instruction:
      'A conclusion of a few words. The question asks the solver to explain from the image and to end on that conclusion, and says how to word it. Your answer is the conclusion alone.',
    terms: [],
    weight: 1,
    caveat:
      'No rule can mark free wording, so solvers agree only where they use the same words, and the sample never enters RL.',
  },
  assertion: {
    title: 'Program assertion',
    instruction:
      'Two or three exact numbers that the conditions fix together. The question gives each a single letter, and asks for them in the form "a = …, b = …".',
    terms: [],
    weight: 1,
    caveat:
      "The verifier's program tests one number, so an answer of several rests on the solvers and the verifier's word.",
  },
}
