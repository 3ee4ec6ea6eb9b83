const OPENS = '([{'
const CLOSES = ')]}'

/** The bracket depth before each character, and after the last. Intervals mix their brackets. */
function depths(text: string): number[] {
  const all = [0]
  for (let i = 0; i < text.length; i++) {
    all.push(all[i]! + (OPENS.includes(text[i]!) ? 1 : CLOSES.includes(text[i]!) ? -1 : 0))
  }
  return all
}

export const nestingOf = (text: string) => Math.max(...depths(text))

/** Splits on a global pattern, outside all brackets. */
export function splitOutside(text: string, separator: RegExp) {
  if (text.search(separator) < 0) return { parts: [text], separators: [] }
  const parts: string[] = []
  const separators: string[] = []
  const depth = depths(text)
  let from = 0
  for (const { 0: found, index } of text.matchAll(separator)) {
    if (depth[index] !== 0) continue
    parts.push(text.slice(from, index).trim())
    separators.push(found)
    from = index + found.length
  }
  return { parts: [...parts, text.slice(from).trim()], separators }
}

/** What one pair of brackets holds, when that pair spans the whole text. */
export function enclosed(text: string): { brackets: string; inner: string } | null {
  const match = /^(?:\\?(\{)|([([]))(.*?)(?:\\?(\})|([)\]]))$/.exec(text)
  if (!match) return null
  const inside = depths(text).slice(text.startsWith('\\') ? 2 : 1, -1)
  if (inside.some((depth) => depth < 1)) return null
  return { brackets: (match[1] ?? match[2]!) + (match[4] ?? match[5]!), inner: match[3]!.trim() }
}
