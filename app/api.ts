import { headers } from 'next/headers'
import { cache } from 'react'
import { SIGNED_OUT } from '@/core/access/account'
import { visitorOf } from '@/server/web/handover'

export const visitor = cache(async () => visitorOf(await headers()))

/** The procedures, called as whoever sent this request, so that each checks the role. */
export async function api() {
  const found = await visitor()
  if (!found) throw new Error(SIGNED_OUT)
  return found.api
}

export const datasetNames = cache(async () => (await api()).datasets.names())
