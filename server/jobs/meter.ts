import { budgets, noRoom } from '@/core/budget'
import type { Reservation, Size } from '@/core/call-size'
import type { ModelReply } from '@/core/trace/model'
import type { Db } from '@/server/db/types'
import { Interrupted } from './context'
import { exchange, type Account, type Standing } from './ledger'

const BEAT_MS = 400
/** How soon a waiting call hears of a slot that another worker has freed. */
const POLL_MS = 100
/** A grant that took this long may be from before a freeze, and is asked for again. */
const LATE_MS = 10_000

interface MeterOptions {
  db: Db
  shareId: string
  concurrency: number
  /** From then on no call is granted. */
  stopped: AbortSignal
  isBusy(): boolean
}

export interface Meter {
  /** Waits for a slot and for room in the budgets. Gives the function that returns them. */
  reserve(sizeOf: (largest: Size) => Reservation): Promise<(reply?: ModelReply) => void>
  /** One exchange with the database. `obstacle` is why the run must pause. Undefined if the share is gone. */
  beat(): Promise<(Standing & { obstacle?: string }) | undefined>
  /** Waits until there is reason for the next beat. */
  due(): Promise<void>
  hurry(): void
}

interface Waiter {
  sizeOf(largest: Size): Reservation
  grant(held: Size): void
  refuse(error: Error): void
}

/** A worker takes all the slots that it can use, unless another waits for its even part. */
function slotsFor(concurrency: number, others: Standing['others']): number {
  const calling = others.filter(({ inFlight, isWaiting }) => inFlight > 0 || isWaiting)
  const even = Math.max(1, Math.floor(concurrency / (calling.length + 1)))
  return calling.some(({ inFlight, isWaiting }) => isWaiting && inFlight < even)
    ? even
    : concurrency
}

/** Why a call that was not granted never will be. */
function obstacleTo(ask: Reservation, run: Standing): string | undefined {
  if (run.calls >= (run.maxCalls ?? Infinity)) return budgets.maxCalls.spent
  // Calls in flight mostly use less than they reserved.
  if (run.inFlight > 0) return
  const measures = [
    ['maxTotalTokens', 'tokens', run.reservedTokens, run.largestTokens],
    ['maxCost', 'cost', run.reservedCost, run.largestCost],
  ] as const
  for (const [name, measure, lost, largest] of measures) {
    const [used, most] = [run[measure] + lost, run[name] ?? Infinity]
    const needed = Math.max(largest, ask.isBound[measure] ? ask[measure] : 0)
    if (used + needed > most) return noRoom(name, { left: most - used, needed, lost })
  }
}

/** A worker's side of a run's slots and budgets. Each beat settles and asks for many calls at once. */
export function openMeter({ db, shareId, concurrency, stopped, isBusy }: MeterOptions): Meter {
  const used = { calls: 0, promptTokens: 0, completionTokens: 0, cost: 0, simulated: false }
  const largest = { tokens: 0, cost: 0 }
  const held = new Set<Size>()
  const waiting: Waiter[] = []
  const unreported = new Set<'tokens' | 'cost'>()
  let slots = concurrency
  let isHurried = false
  let wake = () => {}

  function hurry() {
    isHurried = true
    wake()
  }

  function record({ promptTokens = 0, completionTokens = 0, cost, simulated = false }: ModelReply) {
    if (!promptTokens) unreported.add('tokens')
    if (cost === undefined && !simulated) unreported.add('cost')
    used.promptTokens += promptTokens
    used.completionTokens += completionTokens
    used.cost += cost ?? 0
    used.simulated ||= simulated
    grow(promptTokens + completionTokens, cost ?? 0)
  }

  function grow(tokens: number, cost: number) {
    largest.tokens = Math.max(largest.tokens, tokens)
    largest.cost = Math.max(largest.cost, cost)
  }

  function account(): Account {
    const sum = (measure: keyof Size) => [...held].reduce((n, size) => n + size[measure], 0)
    const reserved = { tokens: sum('tokens'), cost: sum('cost') }
    const state = { inFlight: held.size, waiting: waiting.length, isBusy: isBusy() }
    return { ...used, ...state, reserved, largest }
  }

  function unmeasured({ maxTotalTokens, maxCost }: Standing): string | undefined {
    const lacking = [...unreported].find((what) => (what === 'cost' ? maxCost : maxTotalTokens))
    if (!lacking) return
    return `The endpoint does not report a call's ${lacking}, so the budget cannot be kept. Cancel the run, and launch one with a budget of calls.`
  }

  stopped.addEventListener('abort', () => {
    for (const { refuse } of waiting.splice(0)) refuse(new Interrupted())
  })

  return {
    hurry,
    async reserve(sizeOf) {
      if (stopped.aborted) throw new Interrupted()
      const size = await new Promise<Size>((grant, refuse) => {
        if (waiting.push({ sizeOf, grant, refuse }) + held.size <= slots) hurry()
      })
      return (reply) => {
        if (reply) record(reply)
        held.delete(size)
        hurry()
      }
    },
    async beat() {
      isHurried = false
      const asking = waiting.slice(0, Math.max(0, slots - held.size))
      const asks = asking.map(({ sizeOf }) => sizeOf(largest))
      const started = performance.now()
      const run = await exchange(db, shareId, account(), { asks, slots: concurrency })
      if (!run) return
      grow(run.largestTokens, run.largestCost)
      slots = slotsFor(concurrency, run.others)
      const obstacle =
        unmeasured(run) ?? (asks[0] && run.granted === 0 ? obstacleTo(asks[0], run) : undefined)
      // A grant that goes unused is given back by the next account.
      if (!obstacle && !stopped.aborted && performance.now() - started < LATE_MS) {
        for (const size of asks.slice(0, run.granted)) {
          used.calls++
          held.add(size)
          waiting.shift()!.grant(size)
        }
      }
      return { ...run, obstacle }
    },
    due: () =>
      new Promise((resolve) => {
        const isStarved = waiting.length > 0 && held.size < concurrency
        const timer = setTimeout(() => wake(), isStarved ? POLL_MS : BEAT_MS)
        wake = () => {
          wake = () => {}
          clearTimeout(timer)
          // The replies of this turn of the event loop go together.
          setImmediate(resolve)
        }
        if (isHurried) wake()
      }),
  }
}
