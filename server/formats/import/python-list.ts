/** A quoted string, a number or None, then the comma that NumPy leaves out. */
const ITEM =
  /\s*(?:'([^'\\]*(?:\\.[^'\\]*)*)'|"([^"\\]*(?:\\.[^"\\]*)*)"|(-?\d[\d.e+-]*)|None|nan)\s*,?\s*/gy
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|(.))/gi
const ESCAPED: Record<string, string> = { '\\': '\\', "'": "'", '"': '"' }
const CONTROLS: Record<string, string> = { n: '\n', t: '\t', r: '\r' }

function unescape(text: string): string {
  // Python would have doubled the backslash of \frac, so this was typed, and \times is LaTeX too.
  const isTyped = /\\(?:[^\\'"ntrxu]|t(?:imes|ext|heta|an|riangle)|right|neq)/.test(
    text.replaceAll('\\\\', ''),
  )
  return text.replace(ESCAPE, (whole, byte?: string, unit?: string, char: string = '') =>
    byte || unit
      ? String.fromCharCode(parseInt(byte ?? unit!, 16))
      : (ESCAPED[char] ?? (isTyped ? whole : (CONTROLS[char] ?? whole))),
  )
}

/** The items of a flat list as Python prints it, such as `['a', 'b']`; null for other text. */
export function pythonList(text: string): (string | null)[] | null {
  if (!text.startsWith('[') || !text.endsWith(']')) return null
  const inside = text.slice(1, -1).trim()
  const items = [...inside.matchAll(ITEM)]
  if (items.reduce((sum, [whole]) => sum + whole.length, 0) < inside.length) return null
  return items.map(([, single, double, number]) => {
    const quoted = single ?? double
    return quoted === undefined ? (number ?? null) : unescape(quoted)
  })
}
