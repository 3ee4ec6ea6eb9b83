import { createTRPCClient, httpLink } from '@trpc/client'
import type { Door } from '@/server/trpc/door'
import { reach } from '../shell/api'

export const door = createTRPCClient<Door>({
  links: [httpLink({ url: '/api/door', fetch: reach })],
})
