import { createContext, useContext } from 'react'
import type { Me } from '@/core/access/account'
import { allows, type Role } from '@/core/access/roles'

export const MeContext = createContext<Me | null>(null)

export const useMe = (): Me => useContext(MeContext)!

/** For hiding what would be refused. The server checks for itself. */
export const useIsAllowed = (needed: Role): boolean => allows(useMe().role, needed)
