import { Command } from 'commander'
import type { Contents } from '@/server/services/backup/format'
import {
  interruption,
  jsonOption,
  printResult,
  printTrouble,
  showProgress,
  withWorkbench,
} from './support'

const inWords = ({ datasets, samples, reviews, images }: Contents) =>
  `Datasets: ${datasets}. Samples: ${samples}. Reviews: ${reviews}. Images: ${images}.`

export const backupCommand = (): Command =>
  new Command('backup')
    .description('save the database and the images, but no API key, as one file')
    .argument('<file>', 'the zip to write')
    .addOption(jsonOption())
    .action(async (file: string, options: { json?: boolean }) => {
      const progress = { signal: interruption(), onStep: showProgress }
      const { backUp } = await import('@/server/services/backup/backup')
      const saved = await withWorkbench((wb) => backUp(wb, file, progress))
      printResult(options, { file, ...saved }, `Saved ${file}.`, inWords(saved))
      if (saved.missingImages === 0) return
      printTrouble(`Images missing from the store, and so from the backup: ${saved.missingImages}.`)
      process.exitCode = 1
    })

export const restoreCommand = (): Command =>
  new Command('restore')
    .description('load a backup into a new data folder or an empty database')
    .argument('<file>', 'a zip that `backup` wrote')
    .addOption(jsonOption())
    .action(async (file: string, options: { json?: boolean }) => {
      const progress = { signal: interruption(), onStep: showProgress }
      const { restore } = await import('@/server/services/backup/restore')
      const restored = await withWorkbench((wb) => restore(wb, file, progress))
      printResult(options, restored, `Restored ${file}.`, inWords(restored))
    })
