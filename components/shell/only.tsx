import type { ReactNode } from 'react'
import { notAllowed, type Role } from '@/core/access/roles'
import { useIsAllowed, useMe } from './me'

/** Says why, in place of controls that the server would refuse. */
export function Only({ by, children }: { by: Role; children: ReactNode }) {
  const { role } = useMe()
  return useIsAllowed(by) ? children : <p className="text-soft">{notAllowed(role, by)}</p>
}
