import { initTRPC, TRPCError } from '@trpc/server'
import { z } from 'zod'
import type { Workbench } from '@/server/workbench'
import { refusalOf } from './refusal'

export interface Context extends Workbench {
  /** Who is asking. */
  reviewer: string
}

const t = initTRPC.context<Context>().create({
  isDev: false,
  errorFormatter: ({ shape, error }) => ({
    ...shape,
    message: refusalOf(error.cause) ?? shape.message,
  }),
})

export const { router } = t

/** A refusal is a BAD_REQUEST, which tells the browser that sending it again will not help. */
export const procedure = t.procedure.use(async ({ next }) => {
  const result = await next()
  if (!result.ok && refusalOf(result.error.cause) !== null) {
    throw new TRPCError({ code: 'BAD_REQUEST', cause: result.error.cause })
  }
  return result
})

export const inDataset = z.object({ dataset: z.string() })
export const afterId = { cursor: z.int32().nullish() }
