import { existsSync } from 'node:fs'
import { Command, Option } from 'commander'
import { InputError, isInputError } from '@/core/errors'
import { optionLetter } from '@/core/protocol/problem'
import type { ImportProgress, ImportRequest, ImportResult } from '@/server/services/import/import'
import { interruption, jsonOption, pairs, printResult, showProgress } from './support'
import { datasetOption, skippedLines, wholeNumber, withWorkbench } from './support'

interface Options extends Omit<ImportRequest, 'path' | 'dataset'> {
  dataset?: string
  preview?: boolean
  json?: boolean
}

const progressLine = (path: string, { rows, share, step }: ImportProgress) =>
  step ?? `${rows} rows${share === undefined ? '' : ` (${Math.floor(share * 100)}%)`} of ${path}`

async function showPreview(path: string, { json, ...options }: Options): Promise<void> {
  const [{ readEnvironment }, { previewImport }] = await Promise.all([
    import('@/server/environment'),
    import('@/server/services/import/preview'),
  ])
  const request = { ...options, path, signal: interruption(), onStep: showProgress }
  const { refusal, ...preview } = await previewImport({ env: readEnvironment() }, request)
  if (refusal) throw new InputError(refusal)
  const used = Object.entries(preview.columns?.used ?? {}).filter(([, column]) => column)
  const rows = preview.rows.map(({ place, problem, reason }) => {
    if (!problem) return { place, reason }
    return { place, ...problem, images: problem.images.map(({ thumbnail, ...image }) => image) }
  })
  printResult(
    { json },
    { ...preview, rows },
    `${path} (${preview.format})`,
    ...used.map(([field, column]) => `  ${field} = ${column}`),
    ...preview.rows.flatMap(({ place, problem, reason }) => {
      if (!problem) return `\n${place} would be skipped: ${reason}`
      const { sourceId, question, choices, answer, images, missingImages } = problem
      const pictures = [
        ...images.map(({ width, height }) => `${width}×${height}`),
        ...missingImages.map((name) => `${name} (missing)`),
      ]
      return [
        `\n${place}, id ${sourceId}: ${question}`,
        ...choices.map((choice, index) => `  ${optionLetter(index)}. ${choice}`),
        `  answer: ${answer ?? 'none'}; images: ${pictures.join(', ')}`,
      ]
    }),
    ...preview.notes,
  )
}

async function importAll(
  paths: string[],
  dataset: string,
  options: Options,
): Promise<ImportResult[]> {
  const [{ importPath }, { isHubName }] = await Promise.all([
    import('@/server/services/import/import'),
    import('@/server/formats/import/sources'),
  ])
  // So that a mistyped path stops the command before it has imported any.
  const absent = paths.find((path) => !isHubName(path) && !existsSync(path))
  if (absent && paths.length > 1) throw new InputError(`${absent} does not exist.`)

  const signal = interruption()
  const results: ImportResult[] = []
  await withWorkbench(async (wb) => {
    for (const path of paths) {
      const onProgress = (progress: ImportProgress) => showProgress(progressLine(path, progress))
      const request = { ...options, path, dataset, signal, onProgress }
      const result = await importPath(wb, request).catch((cause: unknown) => {
        if (paths.length === 1 || !isInputError(cause)) throw cause
        const before = `${sum(results, 'imported')} rows of the paths before it were imported.`
        throw new InputError(`${path}: ${cause.message}\n${before}`, { cause })
      })
      results.push(result)
      if (result.cancelled) break
    }
  })
  return results
}

const sum = (results: ImportResult[], count: 'imported' | 'unchanged' | 'missingImages') =>
  results.reduce((total, result) => total + result[count], 0)

async function run(paths: string[], options: Options, command: Command): Promise<void> {
  const { dataset, preview, json } = options
  if (preview) {
    if (paths.length > 1) throw new InputError('--preview takes one path.')
    return showPreview(paths[0]!, options)
  }
  if (dataset === undefined)
    command.error("error: required option '--dataset <name>' not specified")
  const results = await importAll(paths, dataset, options)
  const total = {
    format: [...new Set(results.map(({ format }) => format))].join(', '),
    imported: sum(results, 'imported'),
    unchanged: sum(results, 'unchanged'),
    skipped: results.flatMap(({ skipped }, index) =>
      skipped.map(({ row, reason }) => ({
        row: paths.length > 1 ? `${paths[index]}:${row}` : row,
        reason,
      })),
    ),
    missingImages: sum(results, 'missingImages'),
    notes: [...new Set(results.flatMap(({ notes }) => notes))],
    cancelled: results.at(-1)?.cancelled,
  }
  const { format, imported, unchanged, skipped, missingImages, notes, cancelled } = total
  printResult(
    { json },
    total,
    `${dataset}: ${imported} imported, ${unchanged} unchanged, ${skipped.length} skipped${format && ` (${format})`}`,
    ...skippedLines(skipped),
    ...(missingImages > 0 ? [`Missing images: ${missingImages}`] : []),
    ...notes.map((note) => `  ${note}`),
    ...(cancelled ? ['Cancelled. The same command imports the rest.'] : []),
  )
  if (skipped.length > 0 || cancelled) process.exitCode = 1
}

export const importCommand = (): Command =>
  new Command('import')
    .description("import seeds, the released code's files, or one of our exports")
    .argument('<paths...>', 'files, folders, zips or hf:owner/name; the format is recognised')
    .addOption(datasetOption().makeOptionMandatory(false))
    .option('--preview', 'show how the first rows would be read, and store nothing')
    .option('--source <name>', 'which file, where a folder, zip or Hub dataset holds several')
    .option(
      '--map <field=column>',
      'the column that holds sourceId, question, conversation, choices, answer, reply, images, context or licence, or - for none; may be repeated',
      pairs('field=column'),
    )
    .option('--limit <rows>', 'read only the first rows', wholeNumber(1))
    .option('--licence <name>', 'the licence of rows that state none')
    .option('--encoding <name>', 'of a text file that is not UTF-8, such as windows-1252')
    .addOption(
      new Option('--decimal <mark>', "what marks decimals in a table's answers").choices([
        'point',
        'comma',
      ]),
    )
    .option('--fetch-images', 'download the images that rows give as URLs')
    .option('--allow-private', 'fetch them from private and local addresses too')
    .addOption(jsonOption())
    .action(run)
