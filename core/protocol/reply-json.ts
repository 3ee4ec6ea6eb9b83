import { storable } from '@/core/storable'

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/gs
const STRING_OR_BRACE = new RegExp(`${STRING.source}|[{}"]`, 'gs')

/** LaTeX commands that start like the JSON escapes \n, \r and \t. */
const COMMAND =
  /^(?:t(?:ext[a-z]*|imes|heta|anh?|au|frac|binom|riangle[a-z]*|ilde|herefore|op|o|iny)|r(?:ight[a-z]*|ho|angle|ceil|floor|brace|brack|[vV]ert|m)|n(?:eq|eg|abla|otin|[lg]eq|less|gtr|mid|parallel|cong|sim|subseteq))(?![a-zA-Z_])/
/** These also start lines of ordinary text and code, so they count only inside maths. */
const COMMAND_IN_MATHS = /^n(?:e|u|i|ot)(?![a-zA-Z])/

/** Escapes what models leave bare in a JSON string: LaTeX's backslashes, and line breaks. */
function mendString(literal: string): string {
  let inMaths = false
  return literal.replace(/\\(?:u[0-9a-fA-F]{4}|.)|\$+|[\n\r\t]/gs, (token, offset: number) => {
    if (token.startsWith('$')) inMaths = !inMaths
    if (token === '\\(' || token === '\\)') inMaths = token === '\\('
    if (!token.startsWith('\\')) return JSON.stringify(token).slice(1, -1)
    const rest = literal.slice(offset + 1, offset + 24)
    const isEscape = /^[nrt]/.test(rest)
      ? !COMMAND.test(rest) && !(inMaths && COMMAND_IN_MATHS.test(rest))
      : /^(?:["\\/]|u[0-9a-fA-F]{4})/.test(rest)
    return isEscape ? token : JSON.stringify(token).slice(1, -1)
  })
}

/** The last whole top-level object. Null if there is none, or the last one is cut off. */
function lastObject(text: string): string | null {
  const opening = /\{\s*"/g
  let last: string | null = null
  for (let start = opening.exec(text); start; start = opening.exec(text)) {
    const tokens = new RegExp(STRING_OR_BRACE)
    tokens.lastIndex = start.index
    let depth = 0
    do {
      const token = tokens.exec(text)?.[0]
      if (token === undefined || token === '"') return null
      if (token === '{') depth++
      if (token === '}') depth--
    } while (depth > 0)
    last = text.slice(start.index, tokens.lastIndex)
    opening.lastIndex = tokens.lastIndex
  }
  return last
}

/** The JSON object that a reply ends on, past any thinking, prose or code fence. */
export function replyJson(reply: string): unknown {
  const spoken = reply.split('</think>').at(-1)!
  // A draft inside thinking that never ended is not a reply.
  const object = spoken.trimStart().startsWith('<think>') ? null : lastObject(spoken)
  if (object === null) return undefined
  try {
    return JSON.parse(object.replace(STRING, mendString), (_, value: unknown) =>
      typeof value === 'string' ? storable(value) : value,
    )
  } catch {
    return undefined
  }
}
