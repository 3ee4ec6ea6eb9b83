import { Command } from 'commander'
import { datasetOption, jsonOption, printResult, skippedLines, withWorkbench } from './support'

export const importRolloutsCommand = (): Command =>
  new Command('import-rollouts')
    .description("score your own student's replies, to give samples their pass rates")
    .argument('<file>', 'JSON Lines, JSON or Parquet, with sample_id and response')
    .addOption(datasetOption())
    .option('--model <name>', 'the student, for the record')
    .addOption(jsonOption())
    .action(async (path: string, options: { dataset: string; model?: string; json?: boolean }) => {
      const { importRollouts } = await import('@/server/services/import/rollouts')
      const result = await withWorkbench((wb) => importRollouts(wb, { ...options, path }))
      const { draws, imported, unchanged, skipped } = result
      printResult(
        options,
        result,
        `${draws} draws: ${imported} samples scored, ${unchanged} unchanged, ${skipped.length} lines skipped`,
        ...skippedLines(skipped),
      )
      if (skipped.length > 0) process.exitCode = 1
    })
