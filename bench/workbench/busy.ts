import { setTimeout as sleep } from 'node:timers/promises'
import type { Background, Own } from './contestant'
import { median } from './timing'

const ROUNDS = 20
/** So that requests come at any point of the other work, as a reviewer's do. */
const PAUSE_MS = 50

/** The median times of a page and a verdict, from the rounds that ended before the other work did. */
export async function timeWhile(
  work: Background,
  timePage: () => Promise<number>,
  timeVerdict: Own['timeVerdict'],
) {
  const [pages, verdicts]: [number[], number[]] = [[], []]
  try {
    while (pages.length < ROUNDS) {
      const page = await sleep(PAUSE_MS * Math.random()).then(timePage)
      const verdict = await sleep(PAUSE_MS * Math.random()).then(timeVerdict)
      if (!(await work.isGoing())) break
      pages.push(page)
      verdicts.push(verdict)
    }
  } finally {
    await work.end()
  }
  if (pages.length < 3) throw new Error(`It ended after ${pages.length} rounds, too soon to time.`)
  return { page: median(pages), verdict: median(verdicts) }
}
