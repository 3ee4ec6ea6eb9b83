import { contractSchema } from '@/core/answers'
import { nextBatch } from '@/core/audit/ranking'
import { sameAnswer } from '@/core/verify/clusters'
import { startWorker } from '@/server/jobs/worker'
import { figureOf } from '@/server/practice/figures/kinds'
import { trueAnswer } from '@/server/practice/figures/question'
import { knownAs } from '@/server/practice/model/recognise'
import { suspectsIn } from '@/server/services/audit/suspects'
import { addExampleSeeds } from '@/server/services/example'
import { launchRun } from '@/server/services/launch'
import { followRun } from '@/server/services/run-progress'
import type { Workbench } from '@/server/workbench'

const dataset = 'practice'

export async function runPractice(wb: Workbench, count: number, seed: number): Promise<void> {
  console.log(`Evolving ${count} practice figures from seed ${seed}`)
  await addExampleSeeds(wb, { dataset, count, seed })
  const worker = startWorker(wb)
  for (const mode of ['evolve', 'rollouts'] as const) {
    const { id } = await launchRun(wb, { dataset, mode, endpoint: 'practice' })
    await followRun(wb, id, new AbortController().signal)
  }
  await worker.stop()
}

/** By the figures' own answers, which the ranking never sees. */
async function wrongLabels({ db }: Workbench): Promise<Set<number>> {
  const accepted = await db.sample.findMany({
    where: { verdict: 'accepted' },
    include: { seed: true },
  })
  const wrong = accepted.filter(({ seed, question, choices, answer, contract }) => {
    const known = knownAs(figureOf(parseInt(seed.sourceId.slice(-8), 16)), question)!
    return !sameAnswer(answer!, trueAnswer({ ...known, choices }), contractSchema.parse(contract))
  })
  return new Set(wrong.map(({ id }) => id))
}

/** Plays a reviewer who is never wrong, batch by batch, for a tenth of the accepted samples. */
export async function measureQueue(wb: Workbench): Promise<void> {
  const wrong = await wrongLabels(wb)
  const suspects = await suspectsIn(wb.db, dataset)
  const tenth = Math.round(suspects.length / 10)
  for (let left = tenth; left > 0;) {
    // The review screen walks a batch in the order of its ids.
    const batch = nextBatch(suspects)
      .sort((a, b) => a.id - b.id)
      .slice(0, left)
    for (const { id } of batch) suspects.find((one) => one.id === id)!.isWrong = wrong.has(id)
    left -= batch.length
  }
  const found = suspects.filter(({ isWrong }) => isWrong).length
  const lift = found / wrong.size / (tenth / suspects.length)
  console.log(
    `Simulated: ${wrong.size} of ${suspects.length} accepted labels are wrong. The first ${tenth} of the queue hold ${found}, which is ${lift.toFixed(1)} times their share.`,
  )
}
