import { Command } from 'commander'
import { datasetOption, jsonOption, printResult, withWorkbench } from './support'

export const statsCommand = (): Command =>
  new Command('stats')
    .description("count a dataset's seeds and samples")
    .addOption(datasetOption())
    .addOption(jsonOption())
    .action(async (options: { dataset: string; json?: boolean }) => {
      const { datasetStats } = await import('@/server/services/datasets')
      const stats = await withWorkbench((wb) => datasetStats(wb, options.dataset))
      const lines = Object.entries(stats).map(([name, count]) => `${name.padEnd(10)}${count}`)
      printResult(options, stats, ...lines)
    })
