const REPEATS = 9
/** A slow query is timed three times, and then no more once it has had this long. */
const ENOUGH_MS = 3000

export function median(times: readonly number[]): number {
  const sorted = times.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2
}

export async function timed<T>(work: () => Promise<T>): Promise<[result: T, ms: number]> {
  const started = performance.now()
  return [await work(), performance.now() - started]
}

/** The median of some rounds that each give their time, after one to warm up. */
export async function medianOf(round: (index: number) => Promise<number>): Promise<number> {
  await round(0)
  const times: number[] = []
  const isEnough = () => times.length >= 3 && times.reduce((a, b) => a + b) > ENOUGH_MS
  while (times.length < REPEATS && !isEnough()) times.push(await round(times.length + 1))
  return median(times)
}
