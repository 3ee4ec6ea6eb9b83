import { headers } from 'next/headers'
import { cache } from 'react'
import { handedOver } from '@/server/web/handover'

/** The procedures, called as whoever sent this request, so that each checks the role. */
export const api = async () => handedOver().apiFor(await headers())

export const datasetNames = cache(async () => (await api()).datasets.names())
