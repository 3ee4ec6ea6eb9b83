import { greekLetters } from '../maths/tokens'

const GREEK = 'αβγδεζηθικλμνξρστφχψωΓΔΘΛΣΦΨΩ'
const symbols: Record<string, string> = {
  ...Object.fromEntries([...GREEK].map((letter, i) => [letter, `\\${greekLetters[i]} `])),
  ...Object.fromEntries([...'−–—‐‑'].map((dash) => [dash, '-'])),
  ...Object.fromEntries([...'·⋅∙∗'].map((dot) => [dot, '\\cdot '])),
  π: '\\pi ',
  '×': '\\times ',
  '÷': '\\div ',
  '⁄': '/',
  '∶': ':',
  '√': '\\sqrt ',
  '∛': '\\sqrt[3] ',
  '∜': '\\sqrt[4] ',
  '∞': '\\infty ',
  '∠': '\\angle ',
  '△': '\\triangle ',
  '⌊': '\\lfloor ',
  '⌋': '\\rfloor ',
  '⌈': '\\lceil ',
  '⌉': '\\rceil ',
  '⩽': '≤',
  '⩾': '≥',
  '’': "'",
  '′': "'",
  '。': '.',
  '、': ',',
  '【': '[',
  '】': ']',
  '⟨': '(',
  '⟩': ')',
}
const SYMBOL = new RegExp(`[${Object.keys(symbols).join('')}]`, 'g')

/** Applied before Unicode normalisation, which would turn `x²` into `x2`. */
const raised: [RegExp, (match: string) => string][] = [
  [/[⁰¹²³⁴-⁹⁺⁻ⁿ]+/g, (run) => `^{${run.normalize('NFKC')}}`],
  [/[₀-₉]+/g, (run) => `_{${run.normalize('NFKC')}}`],
  [/[¼-¾⅐-⅞]/g, (glyph) => `\\frac{${glyph.normalize('NFKC').replace('⁄', '}{')}}`],
  [/[º˚]/g, () => '°'],
  [/ℝ/g, () => '\\mathbb{R}'],
]

const latex: [RegExp, string][] = [
  [/(?<!\\)\\[()[\]]|\\(?:left|right)\.|\\(?:left|right|[bB]igg?[lr]?)(?![a-z])|\\!/g, ''],
  [/(?<!\\)\\[,;: ]|\\q?quad|\\(?:display|text)style|\\(?:rm|bf|it)(?![a-z])|\\$/g, ' '],
  [/\\[dtc](frac|binom)/g, '\\$1'],
  [/\\var(epsilon|phi|theta)/g, '\\$1'],
  [/(?:\^ ?\{ ?\\circ ?\}|\^ ?\\circ|\\circ|\\(?:text)?degree)/g, '°'],
  [/\\le(?:q(?:slant)?)?(?![a-z])/g, '≤'],
  [/\\ge(?:q(?:slant)?)?(?![a-z])/g, '≥'],
  [/\\neq?(?![a-z])|\\not ?=/g, '≠'],
  [/\\lt(?![a-z])/g, '<'],
  [/\\gt(?![a-z])/g, '>'],
  [/\\approx/g, '≈'],
  [/\\pm/g, '±'],
  [/\\mp/g, '∓'],
  [/\\cup/g, '∪'],
  [/\\in(?![a-z])/g, '∈'],
  [/\\(?:emptyset|varnothing)/g, '∅'],
  [/\\(?:[lr]?vert|mid)(?![a-z])/g, '|'],
  [/\\langle/g, '('],
  [/\\rangle/g, ')'],
  [/\\([%#])/g, '$1'],
  [/\\dot ?\{?(\d)\}?(?:(\d*)\\dot ?\{?(\d)\}?)?/g, '\\overline{$1$2$3}'],
  [/\\frac ?(\d) ?(\d)/g, '\\frac{$1}{$2}'],
  [/\{([^{}]{1,40})\\over(?![a-z])([^{}]{1,40})\}/g, '\\frac{$1}{$2}'],
  [/\{([^{}]{1,40})\\choose([^{}]{1,40})\}/g, '\\binom{$1}{$2}'],
]

const plain: [RegExp, string][] = [
  [/(?<![\w)}*])\*\*(?=[^\s*])([^*]{1,300})\*\*/g, '$1'],
  [/^\*([^*]+)\*(?=\.?$)/g, '$1'],
  [/`|<\/?(?:b|i|u|em|strong)>|[\u200b-\u200d\ufeff]/g, ''],
  [/^~ ?(?=\d)/, '≈'],
  [/(?<=\d)~(?=\d)/g, '-'],
  [/~/g, ' '],
  [/\{,\}/g, ','],
  [/<=/g, '≤'],
  [/>=/g, '≥'],
  [/(?<![\d)])!=/g, '≠'],
  [/==/g, '='],
  [/\+\/-/g, '±'],
  [/ {2,}/g, ' '],
  [/([({[]) | (?=[)}\]^_°%,])/g, '$1'],
]

const STYLE =
  /\\(?:text(?:bf|it|rm|sf|tt|normal)?|math(?:rm|bf|it|sf|tt)|boldsymbol|bm|mbox|operatorname|underline|boxed|fbox) ?\{|\\[{}]|[{}]/g

/** Drops commands that only style their argument. A space stays, which marks `2\text{m}` a unit. */
function unstyled(text: string): string {
  const open: boolean[] = []
  return text.replace(STYLE, (piece) => {
    if (piece === '}') return open.pop() ? ' ' : piece
    if (piece === '\\{' || piece === '\\}') return piece
    open.push(piece !== '{')
    return piece === '{' ? piece : ' '
  })
}

/** Keeps a dollar sign only where it is money. */
function withoutMathsDollars(text: string): string {
  const fencesMaths = /[^\s\\]\$(?!\d)|\\[a-z]|(?<!\\)\$ ?[^\d\s.]/.test(text)
  return text.replace(/\\?\$/g, (sign, at: number) => {
    const beforeDigits = /^ ?\.?\d/.test(text.slice(at + sign.length, at + sign.length + 3))
    return beforeDigits && (sign !== '$' || !fencesMaths) ? '$' : ''
  })
}

/** One spelling for LaTeX, Markdown, Unicode and plain text, on one line. */
export function tidy(source: string): string {
  if (/^(?:[A-Za-z]+|\d+)$/.test(source)) return source
  let text = source
  if (/[^ -~\n]/.test(text)) {
    for (const [pattern, rewrite] of raised) text = text.replace(pattern, rewrite)
    text = text.normalize('NFKC').replace(SYMBOL, (symbol) => symbols[symbol]!)
  }
  text = text.replace(/\s+/g, ' ').trim()
  if (text.includes('$')) text = withoutMathsDollars(text)
  if (text.includes('\\')) {
    text = unstyled(text)
    for (const [pattern, replacement] of latex) text = text.replace(pattern, replacement)
  }
  for (const [pattern, replacement] of plain) text = text.replace(pattern, replacement)
  return text.trim()
}

/** Without the quotes and closing punctuation of the sentence that held it. */
export const bare = (text: string): string =>
  text
    .replace(/(?<!\.\.)(?<![ap]\.m)[ .,;:]{1,3}(?<!\.\.\.)$|(?<=\p{L}{2})!$/iu, '')
    .replace(/^["“']([^"“”]*)["”']$/, '$1')
    .trim()
