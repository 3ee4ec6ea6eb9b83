import assert from 'node:assert/strict'
import { createWriteStream } from 'node:fs'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { stringify } from 'csv-stringify/sync'
import { ZipFile } from 'yazl'
import { parquetSink } from '@/server/formats/export/parquet'
import { jsonLines, put, seedRows, type SeedRow } from './inputs'
import { countIn, type Feature, type Stage } from './stage'

const plain = ({ id, question, choices, answer, file }: SeedRow) => ({
  id,
  question,
  choices,
  answer,
  image: file,
})

type Writer = (folder: string, rows: SeedRow[]) => Promise<string>

/** One file beside the images that it names. */
const beside =
  (name: string, text: (rows: SeedRow[]) => string): Writer =>
  async (folder, rows) => {
    for (const { file, bytes } of rows) await put(path.join(folder, file), bytes)
    return put(path.join(folder, name), text(rows))
  }

const lines = beside('seeds.jsonl', (rows) => jsonLines(rows.map(plain)))

function releasedTrace(row: SeedRow) {
  const solver = {
    output: { status: 'answered', label: { answer: row.answer }, confidence: 0.9, evidence: [] },
    steps: [{ action: 'final', raw_model_text: row.question.repeat(20) }],
  }
  const verifier = { output: { pass_verification: true, confidence: 0.9, issues: [] }, steps: [] }
  return {
    task: { sample_id: row.id, question: row.question, choices: row.choices, images: [row.file] },
    solver_primary: solver,
    solver_secondary: solver,
    candidate_verifiers: { solver_primary: verifier },
    selection: { accepted: true, selected_solver_variant: 'solver_primary' },
    deterministic_checks: { items: [{ name: 'solver_consensus', passed: true, details: '' }] },
  }
}

const writers: Record<string, Writer> = {
  jsonl: lines,
  json: beside('seeds.json', (rows) => JSON.stringify(rows.map(plain))),
  csv: beside('seeds.csv', (rows) => stringify(rows.map(plain), { header: true })),
  tsv(folder, rows) {
    const inline = rows.map((row) => ({ ...plain(row), image: row.bytes.toString('base64') }))
    return put(path.join(folder, 'seeds.tsv'), stringify(inline, { header: true, delimiter: '\t' }))
  },
  async parquet(folder, rows) {
    const file = await put(path.join(folder, 'seeds.parquet'), '')
    const texts = { id: 'string', question: 'string', answer: 'string' } as const
    const sink = parquetSink(file, { ...texts, choices: ['string'], image: 'image' })
    for (const row of rows)
      await sink.add({ ...plain(row), image: { bytes: row.bytes, path: null } }, row.bytes.length)
    await sink.finish()
    return file
  },
  async zip(folder, rows) {
    const [zip, file] = [new ZipFile(), await put(path.join(folder, 'seeds.zip'), '')]
    zip.addBuffer(Buffer.from(jsonLines(rows.map(plain))), 'seeds.jsonl')
    for (const row of rows) zip.addBuffer(row.bytes, row.file, { compress: false })
    zip.end()
    await pipeline(zip.outputStream, createWriteStream(file))
    return file
  },
  async folders(folder, rows) {
    for (const row of rows) {
      const problem = JSON.stringify({ ...plain(row), image: undefined })
      await put(path.join(folder, row.id, 'data.json'), problem)
      await put(path.join(folder, row.id, path.basename(row.file)), row.bytes)
    }
    return folder
  },
  evolution: beside('evolved.jsonl', (rows) =>
    jsonLines(
      rows.map(({ id, file, question }) => ({
        id,
        image: file,
        conversations: [{ from: 'human', value: '<image>\nWhat does it show?' }],
        evol_question: question,
      })),
    ),
  ),
  async 'verifier-run'(folder, rows) {
    for (const row of rows) {
      await put(path.join(folder, row.file), row.bytes)
      await put(
        path.join(folder, 'outputs', row.id, 'trace.json'),
        JSON.stringify(releasedTrace(row)),
      )
    }
    return folder
  },
}

async function written(stage: Stage, name: string, write: Writer) {
  const rows = seedRows(name, stage.rows, await stage.drawn(), await stage.photo())
  return { rows, source: await write(path.join(stage.folder, name), rows) }
}

function checkCounts(stage: Stage, report: unknown): void {
  assert.deepEqual([countIn(report, 'imported'), countIn(report, 'missingImages')], [stage.rows, 0])
}

async function checkSeeds({ api }: Stage, dataset: string, rows: SeedRow[]): Promise<void> {
  const { rows: stored } = await api.datasets.seeds.query({ dataset })
  assert(stored.length > 0)
  for (const { sourceId, question, answer, images } of stored) {
    const given = rows.find(({ id }) => id === sourceId)
    // The released code's files carry no answer of the seed's.
    assert.deepEqual(
      [question, answer ?? given?.answer, images.length],
      [given?.question, given?.answer, 1],
    )
  }
}

export const importing: Feature[] = [
  ...Object.entries(writers).map(([format, write]): Feature => ({
    name: `import ${format}`,
    via: 'command line',
    async measure(stage) {
      const { rows, source } = await written(stage, format, write)
      const [report, figure] = await stage.timeCommand(stage.rows, [
        'import',
        source,
        '--dataset',
        format,
      ])
      checkCounts(stage, report)
      await checkSeeds(stage, format, rows)
      return figure
    },
  })),
  {
    name: 'import jsonl',
    via: 'tRPC',
    async measure(stage) {
      const [{ imports }, dataset] = [stage.api, 'typed']
      const { rows, source } = await written(stage, dataset, lines)
      const [report, figure] = await stage.timeApp(stage.rows, async () => {
        const { id } = await imports.startUpload.mutate({ files: 0, bytes: 0 })
        const steps = await imports.run.mutate({ dataset, origin: { upload: id, path: source } })
        for await (const { report } of steps) if (report) return report
      })
      checkCounts(stage, report)
      await checkSeeds(stage, dataset, rows)
      return figure
    },
  },
  {
    name: 'import traces',
    via: 'command line',
    async measure(stage) {
      const { printed, figure } = await stage.samples()
      checkCounts(stage, printed)
      return figure
    },
  },
]
