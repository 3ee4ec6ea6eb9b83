import { initTRPC } from '@trpc/server'
import { z } from 'zod'
import { newPasswordSchema, SIGNED_OUT } from '@/core/access/account'
import { InputError } from '@/core/errors'
import { describeLink } from '@/server/access/links'
import type { Sessions, Visit } from '@/server/access/sessions'
import type { Workbench } from '@/server/workbench'
import { throwIfRefused } from './refusal'

const t = initTRPC
  .context<Pick<Workbench, 'db'> & { sessions: Sessions; visit: Visit }>()
  .create({ isDev: false })

const anyone = t.procedure.use(async ({ next }) => throwIfRefused(await next()))
const text = z.string()

/** The calls that set the session's cookie, and the only ones that need no role. */
export const door = t.router({
  signIn: anyone
    .input(z.object({ name: text, password: text }))
    .mutation(({ ctx, input }) => ctx.sessions.signIn(ctx.visit, input)),
  // A mutation, which keeps the token out of the address.
  link: anyone
    .input(z.object({ token: text }))
    .mutation(({ ctx, input }) => describeLink(ctx.db, input.token)),
  join: anyone
    .input(z.object({ token: text, password: newPasswordSchema, name: text.optional() }))
    .mutation(({ ctx, input }) => ctx.sessions.join(ctx.visit, input)),
  signOut: anyone.mutation(({ ctx }) => ctx.sessions.signOut(ctx.visit)),
  changePassword: anyone
    .input(z.object({ currentPassword: text, newPassword: newPasswordSchema }))
    .mutation(async ({ ctx: { sessions, visit }, input }) => {
      const person = await sessions.personOf(visit)
      if (person?.via !== 'session') throw new InputError(SIGNED_OUT)
      await sessions.changePassword(visit, person.name, input)
    }),
})

export type Door = typeof door
