export interface Piece {
  kind: 'text' | 'math'
  /** Exactly as written, with any delimiters. */
  source: string
  /** What to show: the text, or the LaTeX between the delimiters. */
  body: string
}

// Bounded, so that a text full of unclosed openers still splits in linear time.
const DELIMITED =
  /\\\$|\$\$([^]{1,2000}?)\$\$|\\\[([^]{1,2000}?)\\\]|\\\(([^]{1,2000}?)\\\)|\$((?:\\[^]|[^\\$]){1,2000})\$(?!\d)/g

const LATEX_SIGNS = /[\\^_]/

/** Whether what stands between two single dollars is mathematics, and not the gap between prices. */
function isMath(body: string): boolean {
  if (!body.trim()) return false
  if (LATEX_SIGNS.test(body)) return true
  if (/\n|\s[a-z]{3,}\s|\p{Script=Han}/u.test(body)) return false
  // `$ x $` is padded on both sides; `$5 or $` and `5$ or 6$` are not.
  return /^\s/.test(body) === /\s$/.test(body)
}

/** Splits text into prose and LaTeX. The sources of the pieces, joined, are the text. */
export function splitMath(text: string): Piece[] {
  const pieces: Piece[] = []
  const pattern = new RegExp(DELIMITED)
  let end = 0
  const proseUpTo = (index: number) => {
    const source = text.slice(end, index)
    if (source) pieces.push({ kind: 'text', source, body: source.replaceAll('\\$', '$') })
  }
  for (let match; (match = pattern.exec(text));) {
    const [source, display, bracketed, inline, dollars] = match
    const body = display ?? bracketed ?? inline ?? dollars
    if (body === undefined) continue
    if (dollars !== undefined && !isMath(dollars)) {
      // The closing dollar may yet open a formula.
      pattern.lastIndex = match.index + 1
      continue
    }
    proseUpTo(match.index)
    pieces.push({ kind: 'math', source, body })
    end = pattern.lastIndex
  }
  proseUpTo(text.length)
  return pieces
}

/** As `splitMath`, for answers and options, which often come as LaTeX with no delimiters. */
export function splitAnswer(text: string): Piece[] {
  const pieces = splitMath(text)
  const bare =
    pieces.every(({ kind }) => kind === 'text') &&
    // Only these say LaTeX for sure: `x^10` typeset would read as x¹0.
    /\\[a-zA-Z]{2}|[\^_]\{/.test(text) &&
    !/\s[a-z]{3,}\s/.test(text.replaceAll(/\{[^{}]*\}/g, ''))
  return bare ? [{ kind: 'math', source: text, body: text }] : pieces
}
