import sharp from 'sharp'
import { afterAll, expect, test } from 'vitest'
import { blankFigure } from '@/test/replies'
import { temporaryWorkbench } from '@/test/workbench'
import { promptIndex } from './prompt-index'

const wb = await temporaryWorkbench()
afterAll(() => wb.close())
const { db } = wb
const index = promptIndex(db, wb.images)

const QUESTION = 'What is the area of the shaded rectangle?'
const REWORDED = 'Find the area of the shaded rectangle.'
const THRESHOLD = 0.7

const put = async (bytes) => (await wb.images.put(await bytes)).hash
const newDataset = async () => (await db.dataset.create({ data: { name: crypto.randomUUID() } })).id

async function addSample(tx, { datasetId, images, question }, changes = {}) {
  const key = crypto.randomUUID()
  const seed = await tx.seed.create({ data: { datasetId, key, sourceId: key, question, images } })
  const data = { datasetId, seedId: seed.id, key, question, contract: {}, ...changes }
  return (await tx.sample.create({ data })).id
}

async function claim(prompt, by = index) {
  const prepared = await by.prepare(prompt)
  return db.$transaction(async (tx) => prepared.claim(tx, await addSample(tx, prompt), THRESHOLD))
}

test('a reworded question is a twin only on the same images and in the same dataset', async () => {
  const [a, b] = [await put(blankFigure(255)), await put(blankFigure(254))]
  const prompt = { datasetId: await newDataset(), images: [a, b], question: QUESTION }
  expect(await claim(prompt)).toBeNull()
  const twinOf = (changes) => index.twinOf({ ...prompt, ...changes }, THRESHOLD)
  expect(await twinOf({ question: REWORDED })).toBe(QUESTION)
  expect(await twinOf({ question: 'How long is the diagonal?' })).toBeNull()
  expect(await twinOf({ datasetId: await newDataset() })).toBeNull()
  for (const images of [[a], [a, a], [b, a]]) expect(await twinOf({ images })).toBeNull()
})

test('imported samples count, also late ones, unless the question gate stopped them', async () => {
  const image = sharp({ create: { width: 40, height: 40, channels: 3, background: 'red' } })
  const images = [
    await put(
      image
        .composite([
          {
            input: await sharp(await blankFigure())
              .resize(9)
              .toBuffer(),
          },
        ])
        .png()
        .toBuffer(),
    ),
  ]
  const prompt = { datasetId: await newDataset(), images, question: QUESTION }
  await addSample(db, prompt)
  await addSample(db, prompt, { operator: 'x', failedChecks: ['grounded'] })
  await addSample(db, prompt, { operator: 'x', failedChecks: ['selected'] })
  await addSample(db, { ...prompt, images: ['0'.repeat(64)] }, { operator: 'x' })
  expect(await index.twinOf(prompt, THRESHOLD)).toBeNull()
  await addSample(
    db,
    { ...prompt, question: REWORDED },
    { operator: 'x', failedChecks: ['verify'] },
  )
  expect(await index.twinOf(prompt, THRESHOLD)).toBe(REWORDED)
})
