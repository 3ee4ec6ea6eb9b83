import { Command } from 'commander'
import { datasetOption, interruption, jsonOption, wholeNumber, withWorkbench } from './support'

interface Options {
  dataset: string
  maxCalls?: number
  json?: boolean
}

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
