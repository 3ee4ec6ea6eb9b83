import { nextBatch } from '@/core/audit/ranking'
import { seededRandom } from '@/core/random'
import { mapAhead } from '@/server/formats/ahead'
import { practiceSeeds } from '@/server/practice/seeds'
import { practiceRun } from './practice'

const SEEDS_AT_ONCE = 4

/** Plays a reviewer who is never wrong, batch by batch, for a tenth of the accepted samples. */
export async function measureQueue(count: number, seed: number): Promise<void> {
  console.log(`Evolving ${count} practice figures from seed ${seed}`)
  const run = practiceRun()
  const labels = []
  for await (const some of mapAhead(practiceSeeds({ count, seed }), run.labelsOf, SEEDS_AT_ONCE))
    labels.push(...some)
  await run.close()

  // The ranking never sees `isRight`, which comes from the figures' own answers.
  const suspects = labels.map(({ pattern }, id) => ({
    id,
    pattern,
    isWrong: null as boolean | null,
  }))
  const shuffled = seededRandom('queue', seed).shuffled(suspects)
  const tenth = Math.round(labels.length / 10)
  for (let left = tenth; left > 0;) {
    // The review screen walks a batch in the order of its ids.
    const batch = nextBatch(shuffled)
      .sort((a, b) => a.id - b.id)
      .slice(0, left)
    for (const { id } of batch) suspects[id]!.isWrong = !labels[id]!.isRight
    left -= batch.length
  }
  const wrong = labels.filter(({ isRight }) => !isRight).length
  const found = suspects.filter(({ isWrong }) => isWrong).length
  const lift = found / wrong / (tenth / labels.length)
  console.log(
    `Simulated: ${wrong} of ${labels.length} accepted labels are wrong. The first ${tenth} of the queue hold ${found}, which is ${lift.toFixed(1)} times their share.`,
  )
}
