import { gateSchema } from '@/core/audit/gate'
import { seededRandom } from '@/core/random'
import { agreementIn } from '@/server/services/audit/agreement'
import { checkContamination, contaminationOf } from '@/server/services/audit/contamination'
import { markBenchmark } from '@/server/services/audit/contamination'
import { drawFromRejects } from '@/server/services/audit/draw'
import { secondLookCounts } from '@/server/services/audit/second-look'
import { likelyErrors } from '@/server/services/audit/suspects'
import { tryGate } from '@/server/services/audit/what-if'
import { importSeeds } from '@/server/services/import/import'
import { openWorkbench, type Workbench } from '@/server/workbench'
import { englishQuestion } from '../workbench/prose'
import { addLargeDataset, figureNumbered } from './large-dataset'

const dataset = 'bench'
const BENCHMARK_SEEDS = 500
/** The benchmark's figures that are also the dataset's. */
const SHARED_FIGURES = 5

async function addBenchmark(wb: Workbench, seed: number) {
  const random = seededRandom('benchmark', seed)
  async function* seeds() {
    for (let at = 0; at < BENCHMARK_SEEDS; at++) {
      const images = [await figureNumbered(seed, SHARED_FIGURES - 1 - at)]
      const question = englishQuestion(random, `What is the area of box ${at}?`)
      yield { sourceId: `b${at}`, question, choices: [], answer: null, images }
    }
  }
  await importSeeds(wb, 'benchmark', seeds())
  await markBenchmark(wb.db, 'benchmark', true)
}

async function timed<Result>(name: string, step: () => Promise<Result>): Promise<Result> {
  const start = performance.now()
  const result = await step()
  console.log(
    `  ${name.padEnd(46)}${((performance.now() - start) / 1000).toFixed(2).padStart(7)} s`,
  )
  return result
}

/** @param home an empty data folder */
export async function measureScale(home: string, count: number, seed: number): Promise<void> {
  console.log(`${count} samples, a tenth of them reviewed, from seed ${seed}`)
  let wb = await openWorkbench({ home })
  const whatIf = (verifierConfidence: number) => () =>
    tryGate(wb.db, { dataset, gate: gateSchema.parse({ verifierConfidence }) })
  try {
    const { figures } = await timed('Set-up', async () => {
      const made = await addLargeDataset(wb, dataset, count, seed)
      await addBenchmark(wb, seed)
      return made
    })
    await timed('What-if, the first time after the import', whatIf(0.8))
    await wb.close()
    wb = await openWorkbench({ home })
    await timed('What-if, the first time after a start', whatIf(0.85))
    const { total, after } = await timed('What-if, another threshold', whatIf(0.9))
    await timed('A batch of likely errors', () => likelyErrors(wb.db, dataset))
    await timed('Agreement', () => agreementIn(wb.db, dataset))
    await timed('Second look', () => secondLookCounts(wb.db, dataset))
    await timed('A draw of rejects', () =>
      drawFromRejects({ ...wb, reviewer: 'first' }, { dataset, size: 100 }),
    )
    await timed(`Contamination, decoding ${figures} + ${BENCHMARK_SEEDS} figures`, () =>
      checkContamination(wb, dataset),
    )
    const { barred } = await timed('Contamination, again', () => checkContamination(wb, dataset))
    await timed('The list of pairs', () => contaminationOf(wb.db, { dataset, resolved: false }))
    console.log(`  What-if accepted ${after} of ${total}, and ${barred} matched the benchmark.`)
  } finally {
    await wb.close()
  }
}
