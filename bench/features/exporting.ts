import assert from 'node:assert/strict'
import { readdir, readFile, rm } from 'node:fs/promises'
import path from 'node:path'
import {
  asyncBufferFromFile,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from 'hyparquet'
import { z } from 'zod'
import { exporters } from '@/server/formats/export/exporters'
import { SOURCE_ID, type CorpusRow } from '../workbench/corpus'
import { countIn, dataset, type Feature } from './stage'

async function textOf(file: string): Promise<string> {
  if (!file.endsWith('.parquet')) return readFile(file, 'utf8')
  const buffer = await asyncBufferFromFile(file)
  const { children } = parquetSchema(await parquetMetadataAsync(buffer))
  const columns = children.map(({ element }) => element.name).filter((name) => name !== 'images')
  return JSON.stringify(await parquetReadObjects({ file: buffer, columns }))
}

async function sourceIdsIn(folder: string): Promise<Set<string>> {
  const tables = (await readdir(folder)).filter((name) => /\.(?:jsonl|parquet|csv)$/.test(name))
  const texts = await Promise.all(tables.map((name) => textOf(path.join(folder, name))))
  return new Set(texts.flatMap((text) => text.match(new RegExp(SOURCE_ID, 'g')) ?? []))
}

const acceptedIn = (rows: CorpusRow[]) => rows.filter(({ verdict }) => verdict === 'accepted')

/** Some accepted samples repeat another or have no checker, so training takes most, not all. */
function checkMost(taken: number, rows: CorpusRow[]): void {
  const accepted = acceptedIn(rows).length
  assert(taken > accepted / 2 && taken <= accepted, `It took ${taken} of ${accepted} accepted.`)
}

/** Each format at its default stage, and one SFT in Parquet. */
const formats = [
  ...exporters.map(({ name, takes }) => ({ name, takes, choice: [] })),
  { name: 'verl', takes: 'training', choice: ['--stage', 'sft'] },
]

export const exporting: Feature[] = [
  ...formats.map(({ name, takes, choice }): Feature => ({
    name: ['export', name, ...choice.slice(1)].join(' '),
    via: 'command line',
    async measure(stage) {
      const { written } = await stage.samples()
      const out = path.join(stage.folder, 'export')
      const args = ['export', '--dataset', dataset, '--format', name, ...choice, '--out', out]
      const [report, figure] = await stage.timeCommand(stage.rows, args)
      const ids = await sourceIdsIn(out)
      await rm(out, { recursive: true })
      assert.equal(ids.size, countIn(report, 'rows'))
      const due = takes === 'training' ? acceptedIn(written) : written
      assert.equal(due.filter(({ sourceId }) => ids.has(sourceId)).length, ids.size)
      if (takes === 'training') checkMost(ids.size, written)
      else assert.equal(ids.size, stage.rows)
      return figure
    },
  })),
  {
    name: 'export verl, and download',
    via: 'tRPC',
    async measure({ api, url, rows, samples, timeApp }) {
      const { written } = await samples()
      const request = {
        format: 'verl',
        selection: { dataset, filter: {} },
        includeSimulated: false,
      }
      const [{ report, zip }, figure] = await timeApp(rows, async () => {
        const report = await api.exports.export.mutate(request)
        const response = await fetch(`${url}/api/downloads/${report.id}`)
        return { report, zip: Buffer.from(await response.arrayBuffer()) }
      })
      checkMost(report.rows, written)
      // A zip ends with the list of its files.
      assert(zip.subarray(-2000).includes('train.parquet'), 'The download is not whole.')
      return figure
    },
  },
  {
    name: 'import seeds',
    via: 'command line',
    async measure({ folder, rows, samples, command, timeCommand }) {
      await samples()
      const out = path.join(folder, 'own-seeds')
      await command(['export', '--dataset', dataset, '--format', 'seeds', '--out', out])
      const [report, figure] = await timeCommand(rows, ['import', out, '--dataset', 'own-seeds'])
      assert.deepEqual([countIn(report, 'imported'), countIn(report, 'missingImages')], [rows, 0])
      return figure
    },
  },
  {
    name: 'release',
    via: 'command line',
    async measure({ rows, samples, timeCommand }) {
      const { written } = await samples()
      const [release, figure] = await timeCommand(rows, ['release', 'freeze', '--dataset', dataset])
      checkMost(countIn(release, 'rows'), written)
      return figure
    },
  },
  {
    name: 'release',
    via: 'tRPC',
    async measure({ api, rows, samples, timeApp }) {
      const { written } = await samples()
      const [release, figure] = await timeApp(rows, () =>
        api.releases.freeze.mutate({ dataset, policy: { validationShare: 0.1 } }),
      )
      checkMost(
        z.object({ summary: z.object({ rows: z.int() }) }).parse(release).summary.rows,
        written,
      )
      return figure
    },
  },
]
