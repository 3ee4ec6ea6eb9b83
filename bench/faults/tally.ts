import type { Call } from './endpoint'

/** A reply sent this shortly before a kill was still on its way to the disk. */
export const SAVING_MS = 500

/** What is left of `items` once each of `taken` has cancelled one. */
function without(items: readonly string[], taken: readonly string[]): string[] {
  const counts = new Map<string, number>()
  for (const item of taken) counts.set(item, (counts.get(item) ?? 0) + 1)
  return items.filter((item) => {
    const count = counts.get(item) ?? 0
    counts.set(item, count - 1)
    return count <= 0
  })
}

export const compare = (expected: readonly string[], found: readonly string[]) => ({
  lost: without(expected, found).length,
  doubled: without(found, expected).length,
})

/** The calls beyond those of an undisturbed run: of ones in flight at a kill, and of any others. */
export function repeats(undisturbed: readonly Call[], calls: readonly Call[], ...kills: number[]) {
  const requests = (calls: readonly Call[]) => calls.map(({ request }) => request)
  const extra = without(requests(calls), requests(undisturbed))
  const inFlight = calls.filter(({ start, end }) =>
    kills.some((at) => start < at + SAVING_MS && end > at - SAVING_MS),
  )
  const boughtAgain = without(extra, requests(inFlight)).length
  return { repeatedInFlight: extra.length - boughtAgain, boughtAgain }
}

export const mostAtOnce = (calls: readonly Call[]): number =>
  Math.max(
    ...calls.map(
      (call) => calls.filter(({ start, end }) => start <= call.start && call.start < end).length,
    ),
  )
