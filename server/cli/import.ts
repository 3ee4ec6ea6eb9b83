import { Command, InvalidArgumentError } from 'commander'
import { InputError, isInputError } from '@/core/errors'
import type { ImportCounts } from '@/server/services/import'
import { datasetOption, jsonOption, printResult, showProgress, withWorkbench } from './support'

type FieldMap = Record<string, string>

interface Options {
  dataset: string
  map?: FieldMap
  json?: boolean
}

const SHOWN_SKIPS = 20

function addMapping(text: string, map: FieldMap = {}): FieldMap {
  const [, field, column] = /^([^=]+)=(.+)$/.exec(text) ?? []
  if (!field || !column) throw new InvalidArgumentError('Write it as field=column.')
  return { ...map, [field]: column }
}

async function importAll(paths: string[], { dataset, map, json }: Options): Promise<void> {
  const { findImportable, importPath, placeOf } = await import('@/server/services/import')
  // So that a mistyped path stops the command before it has imported any.
  for (const path of paths) await findImportable(path)

  const total: ImportCounts = {
    imported: 0,
    unchanged: 0,
    skipped: [],
    missingImages: 0,
    notes: [],
  }
  const formats = new Set<string>()
  await withWorkbench(async (wb) => {
    for (const path of paths) {
      const onProgress = ({ rows }: { rows: number }) => showProgress(`${rows} rows of ${path}`)
      const result = await importPath(wb, { path, dataset, map, onProgress }).catch(
        (cause: unknown) => {
          if (paths.length === 1 || !isInputError(cause)) throw cause
          const before = `${total.imported} rows of the paths before it were imported.`
          throw new InputError(`${path}: ${cause.message}\n${before}`, { cause })
        },
      )
      formats.add(result.format)
      total.imported += result.imported
      total.unchanged += result.unchanged
      total.missingImages += result.missingImages
      total.notes = [...new Set([...total.notes, ...result.notes])]
      for (const { row, reason } of result.skipped)
        total.skipped.push({ row: paths.length > 1 ? `${path}:${row}` : row, reason })
    }
  })

  const { imported, unchanged, skipped, missingImages, notes } = total
  const format = [...formats].join(', ')
  const unshown = skipped.length - SHOWN_SKIPS
  printResult(
    { json },
    { format, ...total },
    `${dataset}: ${imported} imported, ${unchanged} unchanged, ${skipped.length} skipped (${format})`,
    ...skipped.slice(0, SHOWN_SKIPS).map(({ row, reason }) => `  ${placeOf(row)}: ${reason}`),
    ...(unshown > 0 ? [`  and ${unshown} more, which --json lists`] : []),
    ...(missingImages > 0 ? [`Missing images: ${missingImages}`] : []),
    ...notes.map((note) => `  ${note}`),
  )
  if (skipped.length > 0) process.exitCode = 1
}

export const importCommand = (): Command =>
  new Command('import')
    .description('import seeds, a run of the released verifier, or one of our exports')
    .argument('<paths...>', 'files or folders; the format is recognised')
    .addOption(datasetOption())
    .option(
      '--map <field=column>',
      'the column that holds sourceId, question, choices, answer, images, context or licence; may be repeated',
      addMapping,
    )
    .addOption(jsonOption())
    .action(importAll)
