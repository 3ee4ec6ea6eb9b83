import { z } from 'zod'
import { isInputError } from '@/core/errors'

/** `baseUrl` as "Base URL". */
function fieldName(path: readonly PropertyKey[]): string {
  const name = String(path.findLast((key) => typeof key === 'string') ?? '')
  return name
    .replaceAll(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replaceAll(/\b(url|api)\b/g, (word) => word.toUpperCase())
    .replace(/^./, (letter) => letter.toUpperCase())
}

function sentence({ path, message }: z.core.$ZodIssue): string {
  if (message.endsWith('.')) return message
  return `${fieldName(path) || 'The request'}${message.startsWith('must') ? '' : ':'} ${message}.`
}

/** What to tell a user whose request was at fault. Null where the fault is the server's. */
export function refusalOf(error: unknown): string | null {
  if (isInputError(error)) return error.message
  return error instanceof z.ZodError ? error.issues.map(sentence).join('\n') : null
}
