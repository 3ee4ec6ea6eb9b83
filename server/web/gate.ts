import { unescape } from 'node:querystring'
import { EXPECTED_NAME } from '@/core/access/account'
import type { Sessions, Visit } from '@/server/access/sessions'
import type { Context } from '@/server/trpc/base'
import type { Workbench } from '@/server/workbench'
import { reviewerOf } from './reviewer'

/** The workbench, with its sessions where it has accounts. */
export interface Served {
  wb: Workbench
  sessions?: Sessions
}

/** The one place that says who is asking. Null for someone who must sign in first. */
export async function contextOf({ wb, sessions }: Served, visit: Visit): Promise<Context | null> {
  if (!sessions) return { ...wb, reviewer: reviewerOf(visit.headers), role: 'admin' }
  const person = await sessions.personOf(visit)
  if (!person) return null
  const expected = visit.headers.get(EXPECTED_NAME)
  if (expected !== null && unescape(expected) !== person.name) return null
  return { ...wb, reviewer: person.name, role: person.role, person }
}
