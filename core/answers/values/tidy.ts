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
  '∥': '\\parallel ',
  '⊥': '\\perp ',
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
  [/[\u200b-\u200d\ufeff]/g, () => ''],
  [/ℝ/g, () => '\\mathbb{R}'],
]

const spelledAs = (symbol: string, names: string) =>
  names.split(' ').map((name) => [`\\${name}`, symbol] as const)

const commands = new Map<string, string>([
  ...spelledAs(
    '',
    '( ) [ ] ! left right left. right. big bigl bigr Big Bigl Bigr bigg biggl biggr Bigg',
  ),
  ...spelledAs(' ', ', ; : quad qquad displaystyle textstyle rm bf it'),
  ...spelledAs('\\frac', 'dfrac tfrac cfrac'),
  ...spelledAs('\\binom', 'dbinom tbinom'),
  ...['epsilon', 'phi', 'theta'].flatMap((name) => spelledAs(`\\${name}`, `var${name}`)),
  ...spelledAs('°', 'circ degree textdegree'),
  ...spelledAs('≤', 'le leq leqslant'),
  ...spelledAs('≥', 'ge geq geqslant'),
  ...spelledAs('≠', 'ne neq'),
  ...spelledAs('∅', 'emptyset varnothing'),
  ...spelledAs('|', 'vert lvert rvert mid'),
  ...Object.entries({
    lt: '<',
    gt: '>',
    approx: '≈',
    pm: '±',
    mp: '∓',
    cup: '∪',
    in: '∈',
    langle: '(',
    rangle: ')',
    '%': '%',
    '#': '#',
    ' ': ' ',
    '': '',
  }).map(([name, symbol]) => [`\\${name}`, symbol] as const),
])
// A command may run into the letter after it, as in `\quadx`.
const COMMAND = /\\(?:q?quad|approx|pm|mp|(?:left|right)\.|[A-Za-z]+|.|$)/g

type Rewrite = [pattern: RegExp, replacement: string]

const latex: Rewrite[] = [
  [/\\dot ?\{?(\d)\}?(?:(\d*)\\dot ?\{?(\d)\}?)?/g, '\\overline{$1$2$3}'],
  [/\\frac ?(\d) ?(\d)/g, '\\frac{$1}{$2}'],
  [/\{([^{}]{1,40})\\over(?![a-z])([^{}]{1,40})\}/g, '\\frac{$1}{$2}'],
  [/\{([^{}]{1,40})\\choose([^{}]{1,40})\}/g, '\\binom{$1}{$2}'],
  [/\\not ?=/g, '≠'],
]

const plain: Rewrite[] = [
  [/(?<![\w)}*])\*\*(?=[^\s*])([^*]{1,300})\*\*/g, '$1'],
  [/^\*([^*]+)\*(?=\.?$)/g, '$1'],
  [/`|<\/?(?:b|i|u|em|strong)>/g, ''],
  [/^~ ?(?=\d)/, '≈'],
  [/(?<=\d)~(?=\d)/g, '-'],
  [/~/g, ' '],
  [/\{,\}/g, ','],
  [/<=/g, '≤'],
  [/>=/g, '≥'],
  [/(?<![\d)])!=/g, '≠'],
  [/==/g, '='],
  [/\+\/-/g, '±'],
]

const rewritten = (text: string, rewrites: Rewrite[]) =>
  rewrites.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text)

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

function respaced(text: string): string {
  // LaTeX that was escaped once too often has no single backslash.
  const isEscaped = /\\\\[a-z]{2}/.test(text) && !text.replaceAll('\\\\', '').includes('\\')
  // A negative space ties thousands together, whatever follows it in the source.
  return (isEscaped ? text.replaceAll('\\\\', '\\') : text).replace(/,\\! (?=\d{3})/g, ',')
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
  if (/^[\w.()/-]*$/.test(source)) return source
  let text = source
  if (/[^ -~\n]/.test(text)) {
    for (const [pattern, rewrite] of raised) text = text.replace(pattern, rewrite)
    text = text.normalize('NFKC').replace(SYMBOL, (symbol) => symbols[symbol]!)
  }
  text = text.replace(/\s+/g, ' ').trim()
  if (text.includes('$')) text = withoutMathsDollars(text)
  if (text.includes('\\')) {
    text = unstyled(respaced(text)).replace(COMMAND, (command) => commands.get(command) ?? command)
    text = rewritten(text, latex)
  }
  if (/[*`<>~!]|\{,|==|\/-/.test(text)) text = rewritten(text, plain)
  return text
    .replace(/(?<=[ ({[]) | +(?=[)}\]^_°%,])/g, '')
    .replace(/\^(?:\{°\}|°)/g, '°')
    .trim()
}

/** Without the quotes and closing punctuation of the sentence that held it. */
export const bare = (text: string): string =>
  text
    .replace(/(?<!\.\.)(?<![ap]\.m)[ .,;:]{1,3}(?<!\.\.\.)$|(?<=\p{L}{2})!$/iu, '')
    .replace(/^["“']([^"“”]*)["”']$/, '$1')
    .trim()
