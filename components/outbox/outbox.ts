import { z } from 'zod'
import { LOCAL_REVIEWER, reviewRequestSchema } from '@/core/review/review'

const PREFIX = 'verievol.verdict.'

const entrySchema = z.object({
  version: z.literal(1),
  /** Entries are sent in this order. */
  order: z.number(),
  dataset: z.string(),
  sampleId: z.int(),
  /** When the attempt was made, which tells it from one with the same id in another data folder. */
  attemptCreatedAt: z.string(),
  request: reviewRequestSchema,
  /** Who gave it, so that it is never stored under the name of whoever comes next. */
  reviewer: z.string().optional(),
  /** Why the server would not take it. It then stays until the reviewer has seen that. */
  refusal: z.string().optional(),
})
export type Entry = z.infer<typeof entrySchema>
export type Draft = Omit<Entry, 'version' | 'order' | 'refusal'>

export interface OutboxState {
  pending: Entry[]
  refused: Entry[]
  /** Why the last try did not get through. */
  trouble: string | null
  /** The browser would not store some entry, so closing the tab would lose it. */
  volatile: boolean
  /** Other people whose verdicts wait in this browser. */
  others: string[]
}

export const emptyState: OutboxState = {
  pending: [],
  refused: [],
  trouble: null,
  volatile: false,
  others: [],
}

const giverOf = ({ reviewer = LOCAL_REVIEWER }: Entry) => reviewer

interface Dependencies {
  /** A function, since merely reading `localStorage` throws where the browser blocks it. */
  storage: () => Storage
  /** Resolves to a refusal's reason, or to null once saved. Throws when trying again may help. */
  send: (entry: Entry) => Promise<string | null>
  /** Waits before the next try, given the number of failures in a row. */
  pause: (failures: number) => Promise<void>
  /** Who is signed in. What others left in this browser waits for their return. */
  account?: string
}

export type Outbox = ReturnType<typeof createOutbox>

/**
 * Verdicts that the server has yet to acknowledge. Each has a storage key of its own, so that tabs
 * never overwrite each other; two tabs may send the same one, which its id makes harmless.
 */
export function createOutbox({ storage, send, pause, account }: Dependencies) {
  const unstored = new Map<string, Entry>()
  const listeners = new Set<() => void>()
  let state = emptyState
  let trouble: string | null = null
  let draining: Promise<void> | null = null

  function stored(): Entry[] {
    const store = tolerate(storage)
    if (!store) return []
    return Array.from({ length: store.length }, (_, index) => store.key(index) ?? '')
      .filter((key) => key.startsWith(PREFIX))
      .flatMap((key) => tolerate(() => entrySchema.parse(JSON.parse(store.getItem(key)!))) ?? [])
  }

  function refresh() {
    const all = stored()
    const isOwn = (entry: Entry) => account === undefined || giverOf(entry) === account
    const entries = all
      .filter(isOwn)
      .filter(({ request }) => !unstored.has(request.id))
      .concat([...unstored.values()])
      .sort((a, b) => a.order - b.order)
    const pending = entries.filter(({ refusal }) => refusal === undefined)
    state = {
      pending,
      refused: entries.filter(({ refusal }) => refusal !== undefined),
      trouble: pending.length ? trouble : null,
      volatile: unstored.size > 0,
      others: [...new Set(all.filter((entry) => !isOwn(entry)).map(giverOf))],
    }
    for (const listener of listeners) listener()
  }

  function put(entry: Entry) {
    try {
      storage().setItem(PREFIX + entry.request.id, JSON.stringify(entry))
      unstored.delete(entry.request.id)
    } catch {
      unstored.set(entry.request.id, entry)
    }
    refresh()
  }

  function remove({ request }: Entry) {
    unstored.delete(request.id)
    tolerate(() => storage().removeItem(PREFIX + request.id))
    refresh()
  }

  async function sendAll() {
    for (let failures = 0, entry; (entry = state.pending[0]);) {
      try {
        const refusal = await send(entry)
        failures = 0
        trouble = null
        if (refusal === null) remove(entry)
        else put({ ...entry, refusal })
      } catch (error) {
        trouble = error instanceof Error ? error.message : String(error)
        refresh()
        await pause(++failures)
      }
    }
  }

  /** Sends what is pending, here or left by another tab, and resolves when nothing is. */
  function drain(): Promise<void> {
    refresh()
    draining ??= sendAll().then(() => {
      draining = null
      if (state.pending.length) return drain()
    })
    return draining
  }

  return {
    drain,
    add(draft: Draft) {
      refresh()
      // Never before a waiting entry, even if the clock was set back.
      const order = Math.max(Date.now(), (state.pending.at(-1)?.order ?? 0) + 1)
      put(entrySchema.parse({ ...draft, version: 1, order }))
      void drain()
    },
    retry({ refusal, ...entry }: Entry) {
      put(entry)
      void drain()
    },
    discard: remove,
    getState: () => state,
    subscribe(listener: () => void) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
  }
}

function tolerate<T>(action: () => T): T | undefined {
  try {
    return action()
  } catch {
    return undefined
  }
}
