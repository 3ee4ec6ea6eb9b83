import { createToken, Lexer, type TokenType } from 'chevrotain'
import { functions } from './operations'

const token = (name: string, pattern: RegExp, ...categories: TokenType[]) =>
  createToken({ name, pattern, categories, line_breaks: false })

/** Other names for a function, and the base that a name gives to a logarithm. */
export const functionAliases: Record<string, [name: string, base?: string]> = {
  asin: ['arcsin'],
  acos: ['arccos'],
  atan: ['arctan'],
  comb: ['binom'],
  lg: ['log', '10'],
  log10: ['log', '10'],
  log2: ['log', '2'],
}

export const functionNames = [...Object.keys(functions), ...Object.keys(functionAliases)].sort(
  (a, b) => b.length - a.length,
)

export const greekLetters = (
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau phi ' +
  'chi psi omega Gamma Delta Theta Lambda Sigma Phi Psi Omega'
).split(' ')

const SUBSCRIPT = String.raw`(?: ?_ ?(?:\{[\w ,+\\-]{1,20}\}|\d+|[A-Za-z]|\\[a-z]+))?'*`
const ARGUMENT = String.raw`\( ?(?:[A-Za-z]|-?\d+) ?\)`
const namePatterns = [
  String.raw`(?:m ?)?\\(?:angle|triangle) ?(?:[A-Z](?: ?[A-Z]){0,2}|[a-z]|\d+)`,
  String.raw`\\(?:overline|vec|hat|bar|widehat|overrightarrow) ?\{[A-Za-z ]{1,7}\}`,
  String.raw`\| ?[A-Z]{2} ?\|(?= ?=)`,
  // A function's value is one unknown, where `a(b + c)` is a product.
  `[fgh]'*${ARGUMENT}`,
  `[A-Za-z]'*${ARGUMENT}(?= ?=)`,
  // A run of capitals names a segment or a figure, so its order counts.
  `[A-Z]{2,}${SUBSCRIPT}`,
  String.raw`(?:\\(?:${greekLetters.join('|')})|[A-Za-z])${SUBSCRIPT}`,
]

export const Sign = createToken({ name: 'Sign', pattern: Lexer.NA })
const Plus = token('Plus', /\+/, Sign)
const Minus = token('Minus', /-/, Sign)
export const Caret = token('Caret', /\^|\*\*/)
export const Times = token('Times', /\*|\\times|\\cdot(?!s)|\/|\\div/)
export const Relator = token('Relator', /[≈≠≤≥:]|[<>]|=/)
export const Suffix = token('Suffix', /!!?|°|%/)
// `2e-1` is two times e, less one.
export const Scientific = token(
  'Scientific',
  /(?:\d*\.\d+[eE][+-]?\d+|\d+[eE](?![+-][12]\b)[+-]?\d+)/,
)
export const Repeating = token(
  'Repeating',
  /\d*\.\d*\\overline ?(?:\{\d+\}|\d)|\d*\.\d*\(\d+\)(?!.)/,
)
export const Digits = token('Digits', /\d*\.\d+|\d+/)
export const Frac = token('Frac', /\\frac|\\binom(?= ?\{)/)
export const Root = token('Root', /\\?sqrt|cbrt/)
export const Func = token('Func', new RegExp(String.raw`\\?(?:${functionNames.join('|')})`))
export const Constant = token(
  'Constant',
  /\\pi|[pP]i(?![a-z]{2})|\\infty|inf(?:inity)?|[ei](?! ?_)/,
)
export const Name = token('Name', new RegExp(namePatterns.join('|')))
export const Underscore = token('Underscore', /_/)
export const Comma = token('Comma', /,/)
export const Bar = token('Bar', /\|/)
export const OpenParen = token('OpenParen', /\(/)
export const CloseParen = token('CloseParen', /\)/)
export const OpenBrace = token('OpenBrace', /\{/)
export const CloseBrace = token('CloseBrace', /\}/)
export const OpenSquare = token('OpenSquare', /\[/)
export const CloseSquare = token('CloseSquare', /\]/)
export const OpenRounding = token('OpenRounding', /\\lfloor|\\lceil/)
export const CloseRounding = token('CloseRounding', /\\rfloor|\\rceil/)
const Space = createToken({ name: 'Space', pattern: / +/, group: Lexer.SKIPPED })

/** The first pattern that matches wins. */
export const vocabulary = [
  ...[Space, Sign, Plus, Minus, Caret, Times, Relator, Suffix, Scientific, Repeating, Digits],
  ...[Frac, Root, OpenRounding, CloseRounding, Func, Constant, Name, Underscore, Comma, Bar],
  ...[OpenParen, CloseParen, OpenBrace, CloseBrace, OpenSquare, CloseSquare],
]
