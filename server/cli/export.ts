import { Command } from 'commander'
import {
  datasetOption,
  jsonOption,
  printResult,
  share,
  showProgress,
  withWorkbench,
} from './support'

interface Options {
  dataset: string
  format: string
  out: string
  includeSimulated?: boolean
  minPassRate?: number
  maxPassRate?: number
  json?: boolean
}

async function exportOne(options: Options): Promise<void> {
  const { json, minPassRate: min, maxPassRate: max, ...request } = options
  const { exportDataset } = await import('@/server/services/export')
  const result = await withWorkbench((wb) =>
    exportDataset(wb, {
      ...request,
      band: { min, max },
      onProgress: ({ rows }) => showProgress(`${rows} rows`),
    }),
  )
  const { rows, leftOut, notes } = result
  printResult(
    { json },
    result,
    `Wrote ${rows} ${rows === 1 ? 'row' : 'rows'} to ${request.out} (${request.format})`,
    ...(leftOut.length > 0 ? ['Left out:'] : []),
    ...leftOut.map(({ reason, count }) => `${String(count).padStart(8)}  ${reason}`),
    ...notes,
  )
}

export const exportCommand = (): Command =>
  new Command('export')
    .description('write a dataset to a folder, for a trainer or for audit')
    .addOption(datasetOption())
    .requiredOption('--format <format>', 'seeds, traces, verl or llama-factory')
    .requiredOption('--out <folder>', 'where to write; an earlier export there is replaced')
    .option('--include-simulated', "also give a trainer the simulated model's samples")
    .option('--min-pass-rate <p>', 'RL takes only pass rates above this (default: 0)', share)
    .option('--max-pass-rate <p>', 'and below this (default: 1)', share)
    .addOption(jsonOption())
    .action(exportOne)
