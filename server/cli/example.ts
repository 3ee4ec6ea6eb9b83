import { Command } from 'commander'
import {
  datasetOption,
  jsonOption,
  printResult,
  showProgress,
  wholeNumber,
  withWorkbench,
} from './support'

interface Options {
  dataset: string
  count: number
  seed: number
  json?: boolean
}

export const exampleCommand = (): Command =>
  new Command('example')
    .description('add drawn seeds whose answers are exactly known')
    .addOption(datasetOption())
    .requiredOption('--count <n>', 'how many', wholeNumber(1, 1_000_000))
    .option('--seed <s>', 'the same seed draws the same figures', wholeNumber(0), 1)
    .addOption(jsonOption())
    .action(async (options: Options) => {
      const { addExampleSeeds } = await import('@/server/services/example')
      const onProgress = (drawn: number) => showProgress(`Drawn ${drawn} of ${options.count}`)
      const { imported, unchanged } = await withWorkbench((wb) =>
        addExampleSeeds(wb, { ...options, onProgress }),
      )
      printResult(
        options,
        { imported, unchanged },
        `Added ${imported} seeds to ${options.dataset}; ${unchanged} were there already.`,
      )
    })
