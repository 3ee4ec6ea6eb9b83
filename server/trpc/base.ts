import { initTRPC, TRPCError } from '@trpc/server'
import { z } from 'zod'
import { allows, notAllowed, type Role } from '@/core/access/roles'
import type { Person } from '@/server/access/sessions'
import type { Workbench } from '@/server/workbench'
import { throwIfRefused } from './refusal'

export interface Context extends Workbench {
  /** Who is asking. */
  reviewer: string
  role: Role
  /** Their account, where the app has accounts. */
  person?: Person
}

const t = initTRPC.context<Context>().meta<{ role: Role }>().create({ isDev: false })

export const { router } = t

const procedureFor = (role: Role) =>
  t.procedure.meta({ role }).use(async ({ ctx, next }) => {
    if (!allows(ctx.role, role)) {
      throw new TRPCError({ code: 'FORBIDDEN', message: notAllowed(ctx.role, role) })
    }
    return throwIfRefused(await next())
  })

/** Reads, and changes nothing. */
export const viewer = procedureFor('viewer')
/** Gives a verdict or a finding, or spends at most one sample's calls. */
export const reviewer = procedureFor('reviewer')
/** Spends money, moves data in or out, or sets what holds for everyone. */
export const admin = procedureFor('admin')

export const inDataset = z.object({ dataset: z.string() })
export const afterId = { cursor: z.int32().nullish() }
