import { Lexer, type IParserErrorMessageProvider } from 'chevrotain'
import { limits } from '../limits'
import { NotMaths } from './build'
import type { Chain } from './expression'
import { Grammar } from './grammar'
import { functionNames, vocabulary } from './tokens'

// Most failures are words on their way to another reader, so no message is worth composing.
const silence = () => ''
const errorMessageProvider: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: silence,
  buildNotAllInputParsedMessage: silence,
  buildNoViableAltMessage: silence,
  buildEarlyExitMessage: silence,
}

let machinery: { lexer: Lexer; grammar: Grammar } | undefined

/** Built on first use. The tests run the grammar's validation. */
const start = () => ({
  lexer: new Lexer(vocabulary, {
    positionTracking: 'onlyOffset',
    recoveryEnabled: false,
    skipValidations: true,
  }),
  grammar: new Grammar({ skipValidations: true, errorMessageProvider }),
})

const MATHS_WORD = new RegExp(
  `^[xyie]?(?:${functionNames.join('|')}|sqrt|cbrt|pi|infinity)(?:[abrxyz]|pi)?$`,
)
const SHORT_WORD = /^(?:and|are|but|for|if|in|is|it|no|not|of|on|or|per|so|the|to|was|yes)$/

export const isMathsWord = (word: string) => MATHS_WORD.test(word)

/** Any run of letters could be a product of variables, and then `no` would equal `on`. */
function hasProse(text: string): boolean {
  const words = text.replace(/\\[A-Za-z]+|_ ?\{[^{}]*\}/g, ' ').match(/[A-Za-z]{2,}/g) ?? []
  return words.some(
    (word) =>
      SHORT_WORD.test(word[0]!.toLowerCase() + word.slice(1)) ||
      (/[a-z]{4}|^(?:[A-Z][a-z]*[aeiouy]|[AEIOU][a-z])[a-z]+$/.test(word) &&
        word !== 'abcd' &&
        !isMathsWord(word)),
  )
}

/** Parses tidied text. Null when it is not maths. */
export function parseChain(text: string): Chain | null {
  if (hasProse(text)) return null
  const { lexer, grammar } = (machinery ??= start())
  const { tokens, errors } = lexer.tokenize(text)
  if (errors.length > 0 || tokens.length > limits.tokens) return null
  grammar.input = tokens
  try {
    const chain = grammar.chain()
    return grammar.errors.length > 0 ? null : chain
  } catch (error) {
    if (error instanceof NotMaths) return null
    throw error
  }
}
