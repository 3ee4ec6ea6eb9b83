export interface Span {
  text: string
  start: number
  end: number
}

const OPENER = /\\(?:boxed|fbox) ?\{|\\boxed (?=[\w\\-])|<answer>|<\|begin_of_box\|>/g
const CLOSERS: Record<string, string> = {
  '<answer>': '</answer>',
  '<|begin_of_box|>': '<|end_of_box|>',
}
/** What an instruction puts in a box to show where the answer goes. */
const PLACEHOLDER =
  /^(?:\\text ?\{)?[ <[]*(?:(?:your |the )?(?:final )?answer(?: here)?|\.\.\.|…|\\[lc]?dots|\?)?[ >\]}]*$/i

/** Each box that is opened is scanned again. */
const MOST_OPENED = 32

function closingBrace(text: string, from: number): number {
  let depth = 1
  for (let i = from; i < text.length; i++) {
    if (text[i] === '\\') i++
    else if (text[i] === '{') depth++
    else if (text[i] === '}' && --depth === 0) return i
  }
  return -1
}

/** The outermost boxes, in order. Null when the last was cut off, for it overrules the others. */
export function boxesIn(text: string): Span[] | null {
  const boxes: Span[] = []
  let reached = 0
  let opened = 0
  for (const { 0: opener, index: start } of text.matchAll(OPENER)) {
    if (start < reached) continue
    const from = start + opener.length
    const closer = CLOSERS[opener] ?? (opener.endsWith('{') ? '}' : '')
    // A tag around a box, or around a sentence that holds one, gives way to it.
    const to =
      closer === '}'
        ? closingBrace(text, from)
        : closer
          ? text.indexOf(closer, from)
          : from + text.slice(from, from + 80).search(/[\s$]|$/)
    if (to < 0) return null
    const inner = text.slice(from, to).trim()
    if (opener.startsWith('<') && /\\boxed|<answer>/.test(inner)) continue
    // Wrapping candidates in one more box does not make them one answer.
    if (
      closer === '}' &&
      /^\\(?:boxed|fbox)[^]*\\(?:boxed|fbox)/.test(inner) &&
      ++opened <= MOST_OPENED
    )
      continue
    reached = to + closer.length
    if (inner.length > 40 || !PLACEHOLDER.test(inner))
      boxes.push({ text: inner, start, end: reached })
  }
  return boxes
}
