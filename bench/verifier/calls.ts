/** A model call as an endpoint logs it. Times are in milliseconds. */
export interface Call {
  sample: string
  start: number
  end: number
  textBytes: number
}

export function bySample(calls: readonly Call[]): Call[][] {
  const groups = new Map<string, Call[]>()
  for (const call of calls) groups.set(call.sample, [...(groups.get(call.sample) ?? []), call])
  return [...groups.values()]
}

/** The most calls of which each began only after the one before had ended. */
export function longestSequence(calls: readonly Call[]): number {
  let length = 0
  let free = -Infinity
  for (const { start, end } of calls.toSorted((a, b) => a.end - b.end)) {
    if (start < free) continue
    length++
    free = end
  }
  return length
}

/**
 * The share of slot time in use, from the first call on. `whileWorkWaits` ends as the last sample
 * makes its first call: after that no scheduler has work enough for every slot.
 */
export function busyShares(
  calls: readonly Call[],
  slots: number,
): { whileWorkWaits: number; withTail: number } {
  const starts = bySample(calls).map((own) => Math.min(...own.map(({ start }) => start)))
  const from = Math.min(...starts)
  const until = (to: number) =>
    calls.reduce((ms, { start, end }) => ms + Math.max(0, Math.min(end, to) - start), 0) /
    (slots * (to - from))
  return {
    whileWorkWaits: until(Math.max(...starts)),
    withTail: until(Math.max(...calls.map(({ end }) => end))),
  }
}
