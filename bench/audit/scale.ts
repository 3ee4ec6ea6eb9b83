import path from 'node:path'
import { gateSchema } from '@/core/audit/gate'
import { checkContamination, markBenchmark } from '@/server/services/audit/contamination'
import { likelyErrors } from '@/server/services/audit/suspects'
import { tryGate } from '@/server/services/audit/what-if'
import { addExampleSeeds } from '@/server/services/example'
import { importPath } from '@/server/services/import'
import type { Workbench } from '@/server/workbench'
import { writeCorpus } from '../workbench/corpus'

const dataset = 'bench'
const SAMPLES_A_FIGURE = 25
const BENCHMARK_SEEDS = 300

export async function measureScale(wb: Workbench, count: number, seed: number): Promise<void> {
  const folder = path.join(wb.env.home, 'corpus')
  const images = Math.ceil(count / SAMPLES_A_FIGURE)
  await writeCorpus(folder, { count, seed, images })
  await importPath(wb, { path: folder, dataset })
  await addExampleSeeds(wb, { dataset: 'benchmark', count: BENCHMARK_SEEDS, seed })
  await markBenchmark(wb.db, 'benchmark', true)

  const whatIf = (verifierConfidence: number) => () =>
    tryGate(wb.db, { dataset, gate: gateSchema.parse({ verifierConfidence }) })
  const steps = {
    'What-if, reading every trace': whatIf(0.8),
    'What-if, another threshold': whatIf(0.9),
    'A batch of likely errors': () => likelyErrors(wb.db, dataset),
    'Contamination, decoding every image': () => checkContamination(wb, dataset),
    'Contamination, again': () => checkContamination(wb, dataset),
  }
  console.log(`${count} samples on ${images} figures, from seed ${seed}`)
  for (const [name, step] of Object.entries(steps)) {
    const start = performance.now()
    await step()
    console.log(`  ${name.padEnd(38)}${((performance.now() - start) / 1000).toFixed(2)} s`)
  }
}
