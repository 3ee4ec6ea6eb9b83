import { Argument, Command } from 'commander'
import { datasetOption, interruption, jsonOption, wholeNumber, withWorkbench } from './support'

interface Options {
  dataset: string
  maxCalls?: number
  json?: boolean
}

export const runCommand = (): Command =>
  new Command('run')
    .description('verify seeds as they are, or evolve them and verify the new questions')
    .addArgument(new Argument('<mode>').choices(['verify', 'evolve']))
    .addOption(datasetOption())
    .option('--endpoint <name>', '`practice`, or an endpoint saved in Settings', 'environment')
    .option('--limit <n>', 'take at most this many seeds', wholeNumber(1))
    .option('--again', 'also take seeds that an earlier run finished')
    .option('--concurrency <n>', 'model calls in flight (default: 8)', wholeNumber(1, 256))
    .option('--max-calls <n>', 'pause after this many model calls', wholeNumber(1))
    .option('--retries <n>', 'further tries of a failed call (default: 3)', wholeNumber(0, 20))
    .option(
      '--candidates <k>',
      'questions to evolve from each seed (default: 1)',
      wholeNumber(1, 8),
    )
    .addOption(jsonOption())
    .action(
      async (
        mode: 'verify' | 'evolve',
        options: Options & { endpoint: string; again?: boolean },
      ) => {
        const signal = interruption()
        const [{ countOpenSeeds, launchRun }, { newHolder }, { reportNothingToDo, seeThrough }] =
          await Promise.all([
            import('@/server/services/launch'),
            import('@/server/jobs/lease'),
            import('./see-through'),
          ])
        await withWorkbench(async (wb) => {
          if ((await countOpenSeeds(wb, options.dataset, mode, options.again)) === 0) {
            return reportNothingToDo(
              wb,
              options,
              `No seed is left to ${mode}. Add --again to take finished ones anew.`,
            )
          }
          const holder = newHolder()
          const { id } = await launchRun(wb, { ...options, mode }, holder)
          await seeThrough(wb, [id], { ...options, holder, signal })
        })
      },
    )

export const resumeCommand = (): Command =>
  new Command('resume')
    .description('finish interrupted runs with their own settings, and retry failed samples')
    .addOption(datasetOption())
    .option('--max-calls <n>', "raise each run's budget to this many calls in all", wholeNumber(1))
    .addOption(jsonOption())
    .action(async (options: Options) => {
      const signal = interruption()
      const [{ resumeRun, unfinishedRuns }, { newHolder }, { reportNothingToDo, seeThrough }] =
        await Promise.all([
          import('@/server/services/runs'),
          import('@/server/jobs/lease'),
          import('./see-through'),
        ])
      await withWorkbench(async (wb) => {
        const ids = await unfinishedRuns(wb, options.dataset)
        if (ids.length === 0) return reportNothingToDo(wb, options, 'No run is unfinished.')
        for (const id of ids) await resumeRun(wb, id, options)
        await seeThrough(wb, ids, { ...options, holder: newHolder(), signal })
      })
    })
