import { gateSchema, type Gate } from '@/core/audit/gate'

export const gateQuery = ({ solverConfidence, verifierConfidence, off }: Gate) => ({
  solver: String(solverConfidence),
  verifier: String(verifierConfidence),
  off: off.join(),
})

/** Undefined where the address holds none. */
export const readGate = (query: Pick<URLSearchParams, 'get'>): Gate | undefined =>
  gateSchema.safeParse({
    solverConfidence: parseFloat(query.get('solver') ?? ''),
    verifierConfidence: parseFloat(query.get('verifier') ?? ''),
    off: query.get('off')?.split(',').filter(Boolean),
  }).data
