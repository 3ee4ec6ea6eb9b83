import { z } from 'zod'
import { nameSchema } from '@/core/access/account'
import { roleSchema } from '@/core/access/roles'
import { InputError } from '@/core/errors'
import { storable } from '@/core/storable'
import { listTokens, makeToken, revokeToken } from '@/server/access/api-tokens'
import { invite, listPeople, newLink, removePerson, setRole } from '@/server/access/people'
import { admin, router, viewer, type Context } from '../base'

/** A token that leaked must not be able to make a way in that outlasts it. */
function inPerson({ person }: Context) {
  if (person?.via === 'session') return person
  throw new InputError(
    person ? 'An API token cannot do this. Sign in.' : 'This app runs without accounts.',
  )
}

const named = z.object({ name: nameSchema })
const withRole = named.extend({ role: roleSchema })

export const people = router({
  list: admin.query(({ ctx }) => listPeople(ctx.db)),
  invite: admin
    .input(withRole)
    .mutation(({ ctx, input }) => invite(ctx.db, inPerson(ctx), input.name, input.role)),
  newLink: admin
    .input(named)
    .mutation(({ ctx, input }) => newLink(ctx.db, inPerson(ctx), input.name)),
  setRole: admin
    .input(withRole)
    .mutation(({ ctx, input }) => setRole(ctx.db, inPerson(ctx), input.name, input.role)),
  remove: admin
    .input(named)
    .mutation(({ ctx, input }) => removePerson(ctx.db, inPerson(ctx), input.name)),
})

/** Each person's own. */
export const tokens = router({
  list: viewer.query(({ ctx }) => listTokens(ctx.db, inPerson(ctx).id)),
  make: viewer
    .input(z.object({ label: z.string().overwrite(storable).trim().min(1).max(100) }))
    .mutation(({ ctx, input }) => makeToken(ctx.db, inPerson(ctx).id, input.label)),
  revoke: viewer
    .input(z.object({ id: z.uuid() }))
    .mutation(({ ctx, input }) => revokeToken(ctx.db, inPerson(ctx).id, input.id)),
})
