/** Each is far above what an answer needs, and together they bound the time of a comparison. */
export const limits = {
  answerLength: 2000,
  nesting: 32,
  /** Signs, numbers and names in one expression. */
  tokens: 400,
  /** Functions, roots and fractional powers in one answer, which cost a millisecond each. */
  functions: 40,
  /** Each ± doubles the values that an answer stands for. */
  plusMinus: 4,
  listItems: 100,
  /** Enough for 2500!. */
  integerBits: 25_000,
  /** How much of a reply's ending is searched for its answer. */
  replyWindow: 16_000,
} as const
