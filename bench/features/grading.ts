import assert from 'node:assert/strict'
import { z } from 'zod'
import { seededRandom } from '@/core/random'
import { paragraphs } from '../workbench/prose'
import { jsonLines } from './inputs'
import { metered } from './meter'
import type { Feature, Stage } from './stage'

const PAIRS_A_ROW = 5
/** As the exported reward files send them. */
const BATCH = 256

/** Replies of about 2 kB, some of 100 kB. Every other one is right, in another form than the gold. */
function pairsFor({ rows, seed }: Stage) {
  const random = seededRandom('pairs', seed)
  const prose = paragraphs(random)
  return Array.from({ length: rows * PAIRS_A_ROW }, (_, index) => {
    const [a, b] = [random.int(2, 400), random.int(2, 90)]
    const said = a + (index % 2)
    const [gold, answer] = random.pick([
      [`${a}`, `${said}.0`],
      [`${a}/${b}`, `\\frac{${2 * said}}{${2 * b}}`],
      [`${2 * a}\\sqrt{3}`, `${said}\\sqrt{12}`],
      [`${b}x+${a}`, `${said}+${b}x`],
    ])
    return { gold, prediction: `${prose(index % 100 ? 20 : 1000)} So it is \\boxed{${answer}}.` }
  })
}

const everyOther = (pairs: unknown[]) => pairs.map((_, index) => index % 2 === 0)

export const grading: Feature[] = [
  {
    name: 'grade',
    via: 'command line',
    async measure(stage) {
      const pairs = pairsFor(stage)
      const [printed, figure] = await stage.timeCommand(pairs.length, ['grade'], {
        stdin: jsonLines(pairs),
      })
      const { results } = z
        .object({ results: z.array(z.object({ equivalent: z.boolean() })) })
        .parse(printed)
      assert.deepEqual(
        results.map(({ equivalent }) => equivalent),
        everyOther(pairs),
      )
      return figure
    },
  },
  {
    name: 'reward',
    via: 'reward server',
    async measure(stage) {
      const pairs = pairsFor(stage)
      const { pid, json, stop } = await stage.serve('reward-server', 1)
      const [grades, figure] = await metered(
        () => [pid],
        pairs.length,
        async () => {
          const batches = []
          for (let at = 0; at < pairs.length; at += BATCH)
            batches.push(await json('/reward', pairs.slice(at, at + BATCH)))
          return z.array(z.object({ reward: z.number() })).parse(batches.flat())
        },
      ).finally(stop)
      assert.deepEqual(
        grades.map(({ reward }) => reward === 1),
        everyOther(pairs),
      )
      return figure
    },
  },
]
