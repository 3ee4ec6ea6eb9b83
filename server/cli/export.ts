import { Command, Option } from 'commander'
import type { Stage } from '@/core/release/row'
import type { LeftOut } from '@/core/release/summary'
import type { Progress } from '@/server/services/releases/admissions'
import { policyOf, withPolicyOptions, type PolicyOptions } from './policy-options'
import { datasetOption, interruption, jsonOption, printResult, showProgress } from './support'
import { withWorkbench } from './support'

interface Options extends PolicyOptions {
  dataset: string
  release?: string
  format: string
  stage?: Stage
  out: string
  json?: boolean
}

export const onProgress = ({ step, rows }: Progress): void => showProgress(`${step}: ${rows} rows`)

export const leftOutLines = (leftOut: LeftOut, heading = 'Left out:'): string[] => [
  ...(leftOut.length > 0 ? [heading] : []),
  ...leftOut.map(({ reason, count }) => `${String(count).padStart(8)}  ${reason}`),
]

async function exportOne(options: Options): Promise<void> {
  const { dataset, release, format, out } = options
  const request = {
    dataset,
    release,
    format,
    out,
    stage: options.stage,
    policy: await policyOf(options),
  }
  const { exportDataset } = await import('@/server/services/export/export')
  const result = await withWorkbench((wb) =>
    exportDataset(wb, { ...request, onProgress, signal: interruption() }),
  )
  const { rows, stage, split, leftOut, notes } = result
  const what = [format, stage?.toUpperCase()].filter(Boolean).join(', ')
  printResult(
    options,
    result,
    `Wrote ${rows} ${rows === 1 ? 'row' : 'rows'} to ${out} (${what})`,
    ...(split?.validation
      ? [`${split.train} for training, ${split.validation} for validation`]
      : []),
    ...leftOutLines(leftOut),
    ...notes,
  )
}

export const exportCommand = (): Command =>
  withPolicyOptions(
    new Command('export')
      .description('write a dataset or one of its releases to a folder, for a trainer or for audit')
      .addOption(datasetOption())
      .option('--release <name>', 'a frozen release, in place of the dataset as it stands')
      .requiredOption(
        '--format <format>',
        'verl, easyr1, trl, llama-factory, ms-swift, rows, seeds, traces or csv',
      )
      .addOption(
        new Option(
          '--stage <stage>',
          "a trainer's stage (default: rl, or sft for llama-factory)",
        ).choices(['rl', 'sft']),
      )
      .requiredOption('--out <folder>', 'where to write; an earlier export there is replaced')
      .addOption(jsonOption()),
  ).action(exportOne)
