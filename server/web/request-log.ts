import type { TRPCError } from '@trpc/server'
import { log } from '@/server/log'
import { refusalOf } from '@/server/trpc/refusal'

export function logProcedureError({ error, path }: { error: TRPCError; path?: string }): void {
  if (error.code === 'INTERNAL_SERVER_ERROR' && refusalOf(error.cause) === null) {
    log.error({ procedure: path, err: error.cause ?? error }, 'request failed')
  }
}
