import { TRPCError } from '@trpc/server'
import { z } from 'zod'
import { isInputError } from '@/core/errors'
import { TooManyTries } from '@/server/access/tries'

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

/** A refusal is a BAD_REQUEST, which tells the browser that sending it again will not help. */
export function throwIfRefused<T extends { ok: true } | { ok: false; error: TRPCError }>(
  result: T,
): T {
  const cause = result.ok ? undefined : result.error.cause
  const message = refusalOf(cause)
  if (message === null) return result
  const code = cause instanceof TooManyTries ? 'TOO_MANY_REQUESTS' : 'BAD_REQUEST'
  throw new TRPCError({ code, message, cause })
}
