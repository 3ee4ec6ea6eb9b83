import type { Inputs, Outputs } from '../shell/api'

export type Claim = Outputs['review']['claim'][number]
export type Purpose = Inputs['review']['claim']['purpose']

export interface ClaimsState {
  claims: ReadonlyMap<number, Claim>
  /** The last request got no answer. Reviewing goes on without leases rather than stopping. */
  unanswered: boolean
}

interface Dependencies {
  send: (request: Omit<Inputs['review']['claim'], 'dataset'>) => Promise<Claim[]>
  /** A sample stays leased while its verdict is on the way, or another could take it meanwhile. */
  awaitsSaving: (id: number) => boolean
}

/** One screen's leases. Requests go one at a time, so that no release overtakes a claim. */
export function createClaims({ send, awaitsSaving }: Dependencies) {
  const held = new Set<number>()
  const listeners = new Set<() => void>()
  let state: ClaimsState = { claims: new Map(), unanswered: false }
  let latest: object
  let turn = Promise.resolve()

  async function ask(ids: number[], purpose: Purpose) {
    const release = [...held].filter((id) => !ids.includes(id) && !awaitsSaving(id))
    if (ids.length === 0 && release.length === 0) return
    try {
      const answered = await send({ ids, release, purpose })
      for (const id of release) held.delete(id)
      for (const { id, status } of answered) if (status === 'yours') held.add(id)
      // A lease that was not renewed just now is no longer to be relied on.
      const others = [...state.claims.values()].filter(({ status }) => status !== 'yours')
      state = { claims: new Map([...others, ...answered].map((c) => [c.id, c])), unanswered: false }
    } catch {
      state = { ...state, unanswered: true }
    }
    for (const listener of listeners) listener()
  }

  /** Claims the first free ones of these samples, and gives back all those that are not named. */
  function want(ids: number[], purpose: Purpose): Promise<void> {
    const wish = (latest = {})
    return (turn = turn.then(() => (wish === latest ? ask(ids, purpose) : undefined)))
  }

  return {
    want,
    releaseAll: () => want([], 'review'),
    getState: () => state,
    subscribe(listener: () => void) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
  }
}

export type Claims = ReturnType<typeof createClaims>
