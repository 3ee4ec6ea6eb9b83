import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import path from 'node:path'
import { buffer } from 'node:stream/consumers'
import { deflateSync } from 'node:zlib'
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet'
import sharp from 'sharp'
import { afterAll, expect, it } from 'vitest'
import { practiceSeeds } from '@/server/practice/seeds'
import { greyPng, readLines, scratchFolders } from '@/test/source-files'
import { addReview, addSample } from '@/test/stored-samples'
import { temporaryWorkbench } from '@/test/workbench'
import { exportDataset, exportFormats } from '../export/export'
import { openDownload, prepareDownload } from '../views/downloads'
import { freezeRelease, previewRelease } from './freeze'
import { compareReleases, listReleases, rowSetOf, rowsOf } from './stored'

const folderWith = scratchFolders()
const wb = await temporaryWorkbench()
afterAll(() => wb.close())

const figures = []
for await (const { image } of practiceSeeds({ count: 12, seed: 5 })) figures.push(image)

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex')

async function exported(dataset: string, format: string, more = {}) {
  const out = folderWith()
  return { out, ...(await exportDataset(wb, { dataset, format, out, ...more })) }
}

async function rowsIn(release) {
  const rows = []
  for await (const row of rowsOf(rowSetOf(wb.db, release))) rows.push(row)
  return rows
}

async function recordsIn(out: string) {
  const records = []
  for (const name of readdirSync(out).filter((name) => /^(train|validation)\.\w+$/.test(name))) {
    const file = name.endsWith('.parquet') && (await asyncBufferFromFile(path.join(out, name)))
    records.push(...(file ? await parquetReadObjects({ file, utf8: false }) : readLines(out, name)))
  }
  return records
}

const choices = exportFormats.flatMap(({ name, stages }) =>
  stages.map((stage) => ({ format: name, stage })),
)

it('exports to the same bytes after the dataset has changed, and says what changed', async () => {
  const attempts = []
  for (const [at, figure] of figures.slice(0, 5).entries())
    attempts.push(...(await addSample(wb, 'kept', `s${at}`, [{}], { seed: { images: [figure] } })))
  const v1 = await freezeRelease(wb, { dataset: 'kept', policy: { validationShare: 0.2 } })
  async function zips() {
    const hashes = []
    for (const choice of [...choices, { format: 'rows' }]) {
      const { id } = await prepareDownload(wb, { dataset: 'kept', release: 'v1', ...choice })
      hashes.push(sha256(await buffer((await openDownload(wb, id)).body)))
    }
    return hashes
  }
  const before = await zips()

  await addReview(wb, attempts[0], 'reject')
  await addReview(wb, attempts[1], 'relabel', { answer: '8' })
  await addReview(wb, attempts[2], 'accept')
  await addSample(wb, 'kept', 'new', [{}], { seed: { images: [figures[5]] } })
  expect(await zips()).toEqual(before)
  const { out } = await exported('kept', 'rows', { release: 'v1' })
  expect(sha256(readFileSync(path.join(out, 'rows.jsonl')))).toBe(v1.hash)

  const v2 = await freezeRelease(wb, { dataset: 'kept', policy: { validationShare: 0 } })
  expect(v2).toMatchObject({
    name: 'v2',
    since: { name: 'v1', counts: { added: 1, removed: 1, relabelled: 1 } },
  })
  const { changes } = await compareReleases(wb.db, { dataset: 'kept', from: 'v1', to: 'v2' })
  expect(changes.slice(0, 3)).toMatchObject([
    { kind: 'removed', sourceId: 's0' },
    { kind: 'relabelled', sourceId: 's1', before: '7', after: '8' },
    { kind: 'changed', sourceId: 's2', fields: expect.arrayContaining(['reviews']) },
  ])
  expect((await rowsIn(v2))[0].reviews).toMatchObject([{ decision: 'relabel', answer: '8' }])
  await expect(freezeRelease(wb, { dataset: 'kept', name: 'v1' })).rejects.toThrow(
    'already a release',
  )
})

it.each(choices)(
  'gives $format a placeholder for each image in $stage',
  async ({ format, stage }) => {
    if (!(await wb.db.dataset.count({ where: { name: 'pictured' } }))) {
      const evidence = ['seen', 'misread'].map((what) => ({ what, value: '3', region: null }))
      const region = { image: 'a'.repeat(64), left: 0, top: 0, right: 1, bottom: 1 }
      const events = [
        {
          kind: 'hypothesis',
          path: 's',
          status: 'answered',
          answer: '7',
          reasoning: 'Three and four.',
          confidence: 1,
          evidence,
        },
        {
          kind: 'evidence-check',
          path: 'e',
          citedBy: [{ hypothesis: 's', index: 1 }],
          claim: { ...evidence[1], region },
          crop: region,
          read: '8',
          by: 'reader',
          status: 'contradicted',
        },
      ]
      for (const count of [1, 2]) {
        const seed = {
          images: figures.slice(count, count * 2),
          question: 'Add <image> to <video>.',
        }
        await addSample(wb, 'pictured', `of-${count}`, [{}], { seed, events })
      }
    }
    const { out, rows, split } = await exported('pictured', format, {
      stage,
      policy: { validationShare: 0.5 },
    })
    const records = await recordsIn(out)
    expect([rows, records.length, split]).toEqual([2, 2, { train: 1, validation: 1 }])
    for (const { images, ...record } of records) {
      const text = JSON.stringify(record)
      expect(text.match(/<image>|<video>|"type":"image"/g)).toHaveLength(images.length)
      expect(
        text.includes('In the image:\\n- seen: 3\\n\\nThree and four.\\n\\n\\\\boxed{7}'),
      ).toBe(stage === 'sft')
      expect(text).not.toMatch(stage === 'sft' ? /misread/ : /Three and four|seen/)
      for (const image of images)
        expect(figures).toContainEqual(
          Buffer.from(image.bytes ?? readFileSync(path.join(out, image))),
        )
    }
    const script = readFileSync(path.join(out, `train-${format}.sh`), 'utf8')
    for (const [file] of script.matchAll(/[\w-]+\.(?:py|parquet|jsonl|yaml)/g))
      expect(readdirSync(out)).toContain(file)
  },
)

it('keeps a resized copy, and rows chained by images, on one side of the split', async () => {
  for (const [at, figure] of figures.entries()) {
    const { width } = await sharp(figure).metadata()
    const copy = await sharp(figure)
      .resize(Math.round(width * 0.55))
      .jpeg({ quality: 70 })
      .toBuffer()
    await addSample(wb, 'copies', `${at} first`, [{}], { seed: { images: [figure] } })
    await addSample(wb, 'copies', `${at} copy`, [{}], { seed: { images: [copy] } })
  }
  await addSample(wb, 'copies', '0 chain', [{}], { seed: { images: figures.slice(0, 2) } })
  const rows = await rowsIn(
    await freezeRelease(wb, { dataset: 'copies', policy: { validationShare: 0.5 } }),
  )
  const figuresOn = (side) =>
    new Set(
      rows
        .filter(({ split }) => split === side)
        .map(({ sourceId }) => Math.max(1, parseInt(sourceId))),
    )
  expect(figuresOn('validation').size).toBeGreaterThan(2)
  expect([...figuresOn('validation')].filter((figure) => figuresOn('train').has(figure))).toEqual(
    [],
  )
})

it('freezes one moment, though samples change while it reads', async () => {
  const [early] = await addSample(wb, 'busy', 'early')
  const [refused] = await addSample(wb, 'busy', 'refused', [{ verdict: 'rejected' }])
  await addSample(wb, 'busy', 'still')
  async function onProgress({ step }) {
    if (step !== 'reading') return
    await addReview(wb, early, 'reject')
    await addReview(wb, refused, 'accept')
    await addSample(wb, 'busy', 'late')
  }
  const release = await freezeRelease(wb, { dataset: 'busy', onProgress })
  expect((await rowsIn(release)).map(({ sourceId }) => sourceId)).toEqual([
    'refused',
    'still',
    'late',
  ])
  expect(release.summary.leftOut).toEqual([{ reason: 'Rejected by a reviewer.', count: 1 }])
})

it('filters by a policy, keeps pointed images back from every file, and puts it all on the card', async () => {
  const add = (id: string, seed: object, more = {}) =>
    addSample(wb, 'rules', id, [{}], { seed: { images: [figures[0]], ...seed }, ...more })
  await add('open', { licence: 'MIT | <b>', extra: { source: 'ours' } })
  await add('closed', { images: [figures[1]], extra: { source: 'Textbook' } })
  await add('same-picture', { images: [figures[1]] })
  await add('nc', { licence: 'CC BY-NC 4.0' })
  await add('topic', { extra: { topic: 'medicine' } })
  await add('term', { question: 'What did Acme sell?' })
  await add('mail', { question: 'Ask a@example.org?' })
  await add('loose', {}, { contract: { kind: 'number', tolerance: { absolute: 50 } } })
  const policy = {
    pointerSources: ['textbook'],
    excludeLicences: ['CC BY-NC 4.0'],
    excludeTopics: ['medicine'],
    blockedTerms: ['acme'],
    excludeContacts: true,
  }
  const release = await freezeRelease(wb, { dataset: 'rules', policy })
  expect(await previewRelease(wb, { dataset: 'rules', policy })).toEqual(release.summary)
  expect(release.summary).toMatchObject({
    rows: 4,
    pointers: 2,
    leftOut: ['blocked term', 'e-mail', 'licence', 'topic'].map((word) => ({
      reason: expect.stringContaining(word),
      count: 1,
    })),
    stages: { rl: { unfit: [{ reason: expect.stringContaining('wrong answer'), count: 1 }] } },
  })
  for (const choice of [...choices, { format: 'rows' }]) {
    const { out } = await exported('rules', choice.format, { ...choice, release: 'v1' })
    const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((file) =>
      file.isFile(),
    )
    const bytes = Buffer.concat(
      files.map(({ parentPath, name }) => readFileSync(path.join(parentPath, name))),
    )
    expect([bytes.includes(figures[0]), bytes.includes(figures[1])]).toEqual([true, false])
    expect(readLines(out, 'pointers.jsonl')[0]).toMatchObject({
      sha256: sha256(figures[1]),
      source: 'Textbook',
      source_id: 'closed',
    })
    const card = readFileSync(path.join(out, 'README.md'), 'utf8')
    expect(card).toContain('| MIT \\| \\<b\\> | 1 |')
    expect(card).toContain(release.hash)
    expect(card).not.toMatch(/acme/i)
  }
  const misspelt = { dataset: 'rules', policy: { pointerSources: ['txtbook'] } }
  await expect(freezeRelease(wb, misspelt)).rejects.toThrow('No sample has the source “txtbook”')
})

it('fails rather than export other rows than it froze', async () => {
  const image = await greyPng(99)
  await addSample(wb, 'harmed', 'a', [{}], { seed: { images: [image] } })
  const release = await freezeRelease(wb, { dataset: 'harmed' })
  const out = folderWith()
  const exporting = () =>
    exportDataset(wb, { dataset: 'harmed', release: 'v1', format: 'verl', out })
  rmSync(path.join(wb.env.home, 'images', sha256(image).slice(0, 2), sha256(image)))
  await expect(exporting()).rejects.toThrow('cannot be read')

  await wb.images.put(image)
  const [row] = await rowsIn(release)
  const body = deflateSync(`${JSON.stringify({ ...row, label: '8' })}\n`)
  await wb.db.releasePage.updateMany({ where: { releaseId: release.id }, data: { body } })
  await expect(exporting()).rejects.toThrow('do not match its hash')
  expect(existsSync(path.join(out, 'train.parquet'))).toBe(false)
})

it('gives a name to only one of two freezes at once', async () => {
  await addSample(wb, 'raced', 'a')
  const freeze = () => freezeRelease(wb, { dataset: 'raced', name: 'final' })
  const outcomes = await Promise.allSettled([freeze(), freeze()])
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  expect(await listReleases(wb.db, 'raced')).toHaveLength(1)
  expect(await wb.db.release.count({ where: { name: null } })).toBe(0)
})
