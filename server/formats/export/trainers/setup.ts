import type { Split, Stage } from '@/core/release/row'
import { DEFAULT_DRAWS } from '@/core/run-settings'

/** From appendix A. */
export const PAPER = {
  model: 'Qwen/Qwen2.5-VL-7B-Instruct',
  gpus: 8,
  batch: { sft: 512, rl: 256 },
  groupSize: DEFAULT_DRAWS,
  // With a dot, since YAML 1.1 reads 5e-5 as text.
  sftRate: '5.0e-5',
  sftEpochs: 10,
}

/** What appendix A leaves open. */
export const OURS = {
  rlRate: '1.0e-6',
  rlEpochs: 1,
  promptTokens: 4096,
  replyTokens: 4096,
  /** 2,048 of the model's tokens. Trainers drop a row whose photograph outgrows the prompt. */
  imagePixels: 2048 * 28 * 28,
}

/** What starter files need to know about an export. */
export interface Setup {
  dataset: string
  train: string
  validation: string | null
  /** Prompts or conversations in one optimiser step. */
  batch: number
  gpus: number
  tensorParallel: number
}

export function setupOf(
  dataset: string,
  stage: Stage,
  rows: Record<Split, number>,
  fileOf: (split: Split) => string,
): Setup {
  // Trainers drop a batch that is not full, so a larger one would leave no step to take.
  const batch = Math.min(PAPER.batch[stage], 2 ** Math.floor(Math.log2(rows.train || 1)))
  const gpus = Math.min(PAPER.gpus, batch)
  return {
    dataset,
    train: fileOf('train'),
    validation: rows.validation > 0 ? fileOf('validation') : null,
    batch,
    gpus,
    // The paper gives 8, which does not divide this model's 28 attention heads as vLLM demands.
    tensorParallel: Math.min(4, gpus),
  }
}

/** A script that runs one command in the export's folder, where the rows' paths start. */
export const script = (command: string, ...options: (string | false | null)[]): string =>
  [
    '#!/bin/sh',
    '# README.md explains these settings. Arguments override them.',
    'set -e',
    'cd "$(dirname "$0")"',
    `${[command, ...options.filter(Boolean), '"$@"'].join(' \\\n  ')}\n`,
  ].join('\n')
