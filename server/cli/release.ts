import { Command } from 'commander'
import type { Summary } from '@/core/release/summary'
import { leftOutLines, onProgress } from './export'
import { policyOf, withPolicyOptions, type PolicyOptions } from './policy-options'
import { datasetOption, interruption, jsonOption, printResult, withWorkbench } from './support'

interface Options {
  dataset: string
  json?: boolean
}

interface FreezeOptions extends Options, PolicyOptions {
  name?: string
  like?: string
  preview?: boolean
}

const stored = () => import('@/server/services/releases/stored')
const diffs = () => import('@/core/release/diff')

function sizeOf({ rows, stages }: Summary): string {
  const [sft, rl] = [stages.sft, stages.rl].map(({ rows }) => rows.train + rows.validation)
  return `${rows} ${rows === 1 ? 'row' : 'rows'} (${sft} for SFT, ${rl} for RL)`
}

const omissions = ({ leftOut, stages }: Summary) => [
  ...leftOutLines(leftOut),
  ...leftOutLines(stages.sft.unfit, 'In RL only:'),
  ...leftOutLines(stages.rl.unfit, 'In SFT only:'),
]

const freeze = (options: FreezeOptions) =>
  withWorkbench(async (wb) => {
    const { dataset, name, like } = options
    const { freezeRelease, previewRelease } = await import('@/server/services/releases/freeze')
    const base =
      like === undefined ? undefined : await (await stored()).findRelease(wb.db, dataset, like)
    const request = {
      dataset,
      name,
      policy: await policyOf(options, base?.policy),
      signal: interruption(),
    }
    if (options.preview) {
      const summary = await previewRelease(wb, request)
      const headline = `A release would hold ${sizeOf(summary)}`
      return printResult(options, { rows: summary.rows, summary }, headline, ...omissions(summary))
    }
    const { id, ...release } = await freezeRelease(wb, { ...request, onProgress })
    const { summary, since } = release
    printResult(
      options,
      { release: release.name, rows: summary.rows, ...release },
      `Froze ${release.name}: ${sizeOf(summary)}`,
      `SHA-256 ${release.hash}`,
      ...(since ? [`Since ${since.name}: ${(await diffs()).changesLine(since.counts)}`] : []),
      ...omissions(summary),
    )
  })

const list = (options: Options) =>
  withWorkbench(async ({ db }) => {
    const releases = await (await stored()).listReleases(db, options.dataset)
    const lines = releases.map(
      ({ name, createdAt, hash, summary }) =>
        `${name}  ${createdAt}  ${hash.slice(0, 12)}  ${sizeOf(summary)}`,
    )
    printResult(
      options,
      { releases },
      lines.join('\n') || 'No releases yet. `verievol release` freezes one.',
    )
  })

const show = (name: string, options: Options) =>
  withWorkbench(async ({ db }) => {
    const release = await (await stored()).findRelease(db, options.dataset, name)
    const { cardOf } = await import('@/core/release/card')
    printResult(options, release, cardOf(release).trimEnd())
  })

const diff = (from: string, to: string, options: Options) =>
  withWorkbench(async ({ db }) => {
    const result = await (
      await stored()
    ).compareReleases(db, { dataset: options.dataset, from, to })
    const { changesLine, detailOf } = await diffs()
    const lines = result.changes.map(
      (change) =>
        `${change.kind.padEnd(11)} sample ${change.sampleId} (${change.sourceId})  ${detailOf(change)}`,
    )
    printResult(options, result, changesLine(result.counts), ...lines)
  })

const subcommand = (name: string, description: string) =>
  new Command(name).description(description).addOption(datasetOption()).addOption(jsonOption())

export const releaseCommand = (): Command =>
  new Command('release')
    .description("freeze a dataset's training rows, and list or compare its releases")
    .addCommand(
      withPolicyOptions(
        subcommand('freeze', 'freeze the samples that are in (the default)')
          .option('--name <name>', 'what to call it (default: v1, v2 and so on)')
          .option('--like <release>', "start from this release's policy")
          .option('--preview', 'only say what it would hold and leave out'),
      ).action(freeze),
      { isDefault: true },
    )
    .addCommand(subcommand('list', 'list the releases, newest first').action(list))
    .addCommand(
      subcommand('show', "print a release's dataset card").argument('<release>').action(show),
    )
    .addCommand(
      subcommand('diff', 'say what changed between two releases')
        .argument('<from>')
        .argument('<to>')
        .action(diff),
    )
