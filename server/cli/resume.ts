import { Command } from 'commander'
import type { Budget } from '@/core/budget'
import { withBudgetOptions } from './budget-options'
import { datasetOption, interruption, jsonOption, withWorkbench } from './support'

interface Options extends Budget {
  dataset: string
  json?: boolean
}

export const resumeCommand = (): Command =>
  withBudgetOptions(new Command('resume'))
    .description('finish interrupted runs with their own settings, and retry failed samples')
    .addOption(datasetOption())
    .addOption(jsonOption())
    .action(async (options: Options) => {
      const signal = interruption()
      const [{ resumeRun, unfinishedRuns }, { reportNothingToDo, seeThrough }] = await Promise.all([
        import('@/server/services/runs/runs'),
        import('./see-through'),
      ])
      await withWorkbench(async (wb) => {
        const ids = await unfinishedRuns(wb, options.dataset)
        if (ids.length === 0) return reportNothingToDo(wb, options, 'No run is unfinished.')
        for (const id of ids) await resumeRun(wb, id, options)
        await seeThrough(wb, ids, { ...options, signal })
      })
    })
