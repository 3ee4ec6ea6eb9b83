import { messageOf } from '@/core/errors'

/** The least time that this share of the calls did not exceed. */
const percentile = (times: readonly number[], share: number): number =>
  times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]!

/** Times calls by name. One that fails gives undefined, and is kept as a failure. */
export function openTimings() {
  const times = new Map<string, number[]>()
  const failures: string[] = []
  return {
    failures,
    async timed<T>(name: string, call: () => Promise<T>): Promise<T | undefined> {
      const started = performance.now()
      try {
        const result = await call()
        if (!times.has(name)) times.set(name, [])
        times.get(name)!.push(performance.now() - started)
        return result
      } catch (error) {
        failures.push(`${name}: ${messageOf(error)}`)
      }
    },
    table: () =>
      Object.fromEntries(
        [...times].map(([name, all]) => {
          const ms = (share: number) => Math.round(percentile(all, share))
          const row = { p50: ms(0.5), p95: ms(0.95), p99: ms(0.99), worst: ms(1) }
          return [name, { calls: all.length, ...row }]
        }),
      ),
  }
}
export type Timings = ReturnType<typeof openTimings>
