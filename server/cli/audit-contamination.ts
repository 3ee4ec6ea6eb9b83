import { Command, Option } from 'commander'
import { datasetOption, interruption, jsonOption, printResult, showProgress } from './support'
import { wholeNumber, withWorkbench } from './support'

interface Options {
  dataset: string
  json?: boolean
}

const service = () => import('@/server/services/audit/contamination')

const mark = ({ dataset, unmark, json }: Options & { unmark?: boolean }) =>
  withWorkbench(async ({ db }) => {
    await (await service()).markBenchmark(db, dataset, !unmark)
    printResult(
      { json },
      { dataset, isBenchmark: !unmark },
      unmark
        ? `${dataset} is no benchmark.`
        : `${dataset} is a benchmark. New releases of other datasets leave out what matches it.`,
    )
  })

const check = ({ dataset, json }: Options) =>
  withWorkbench(async (wb) => {
    const { checkContamination, contaminationOf } = await service()
    const counts = await checkContamination(wb, dataset, {
      signal: interruption(),
      onProgress: (samples) => showProgress(`Compared ${samples} samples`),
    })
    const { others, pairs } = await contaminationOf(wb.db, { dataset, resolved: false }, null)
    const benchmarks = others.filter(({ isBenchmark }) => isBenchmark).map(({ name }) => name)
    printResult(
      { json },
      { ...counts, benchmarks, unresolved: pairs.map(({ total, isSame, ...pair }) => pair) },
      `${counts.barred} of ${counts.samples} samples match ${benchmarks.join(' or ')}, and stay out.`,
      ...(counts.seeds > 0
        ? [`So do ${counts.barredSeeds} of the ${counts.seeds} seeds that have no sample yet.`]
        : []),
      ...pairs.map(
        ({ id, shares, ours, theirs }) =>
          `  pair ${id}: ${ours.title} has the ${shares} of ${theirs.title}`,
      ),
    )
  })

const resolve = (id: number, { as, json }: { as: 'same' | 'different'; json?: boolean }) =>
  withWorkbench(async ({ db }) => {
    const { LOCAL_REVIEWER: reviewer } = await import('@/core/review/review')
    const isSame = as === 'same'
    await (await service()).resolveHit({ db, reviewer }, { id, isSame })
    printResult({ json }, { id, isSame }, `Pair ${id} is ${isSame ? 'the same' : 'different'}.`)
  })

export const contaminationCommands = (): Command[] => [
  new Command('benchmark')
    .description("mark a dataset as a benchmark, which keeps it out of all others' releases")
    .addOption(datasetOption())
    .option('--unmark', 'take the mark away')
    .addOption(jsonOption())
    .action(mark),
  new Command('contamination')
    .description('compare a dataset with the benchmarks, and list the unresolved pairs')
    .addOption(datasetOption())
    .addOption(jsonOption())
    .action(check),
  new Command('resolve')
    .description('say whether a pair is the same: only a different one is let in')
    .argument('<pair>', 'its number', wholeNumber(1))
    .addOption(
      new Option('--as <finding>', 'what you found')
        .choices(['same', 'different'])
        .makeOptionMandatory(),
    )
    .addOption(jsonOption())
    .action(resolve),
]
