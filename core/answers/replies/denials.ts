/** Words by which a sentence turns down what it names. */
export const DENIES =
  /\b(?:not|cannot|never|neither|incorrect|wrong|except|unlike|(?:anything|everything|all) but|too|eliminated?|ruled? out)\b|n't|不/i

/** "A kite, not a square" and "a kite rather than a square" each choose the kite. */
export const withoutRejected = (sentence: string): string =>
  sentence.replace(
    /(?<!\b(?:[Nn]o|or|maybe))(?:, not| and not| rather than| instead of) [^,;]*$/,
    '',
  )
