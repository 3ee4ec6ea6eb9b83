import { Command } from 'commander'
import { randomInt } from 'node:crypto'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import sharp from 'sharp'
import { seededRandom } from '@/core/random'
import { thresholdsSchema } from '@/core/run-settings'
import { wholeNumber } from '@/server/cli/support'
import { addEntries, entryOf } from '@/server/duplicates/entries'
import { promptIndex } from '@/server/duplicates/prompt-index'
import { SIGNATURE_VERSION } from '@/server/duplicates/signature'
import { practiceSeeds } from '@/server/practice/seeds'
import { openWorkbench } from '@/server/workbench'
import { englishQuestion } from './workbench/prose'

const command = new Command('npm run bench -- duplicates')
  .description('time the duplicate check as the accepted prompts grow')
  .argument('[sizes...]', 'numbers of prompts, rising', ['25000', '250000'])
  .parse()
const sizes = (command.processedArgs[0] as string[]).map(wholeNumber(1000))

const TRIALS = 40
const PROMPTS_A_FIGURE = 5
/** One figure holds one prompt in this many. */
const CROWDED = 100
const BATCH = 5000
const { duplicateSimilarity } = thresholdsSchema.parse({})

const seed = randomInt(2 ** 31)
const random = seededRandom(seed)
const home = await mkdtemp(path.join(tmpdir(), 'verievol-duplicates-'))
const { db, images, close } = await openWorkbench({ home })
const datasetId = (await db.dataset.create({ data: { name: 'bench' } })).id
const { id: seedId } = await db.seed.create({
  data: { datasetId, key: '', sourceId: '', question: '' },
})
const index = promptIndex(db, images)
const drawn = practiceSeeds({ count: Infinity, seed })
const newQuestion = () => englishQuestion(random, `Item ${random.int(1, 999)} is meant.`)

async function newPrompts(count: number) {
  const prompts = []
  while (prompts.length < count) {
    const { image } = (await drawn.next()).value
    prompts.push({ datasetId, images: [(await images.put(image)).hash], question: newQuestion() })
  }
  return prompts
}

const known = await newPrompts(TRIALS)
for (const prompt of known) await index.prepare(prompt)
const crowded = known[0]!

/** Other figures take the layouts of the drawn ones, so that each search meets many look-alikes. */
async function addPrompts(from: number, to: number): Promise<void> {
  const rows = Array.from({ length: to - from }, (_, offset) => {
    const id = from + offset + 1
    const onFigure = id % CROWDED ? [`figure ${Math.floor(id / PROMPTS_A_FIGURE)}`] : crowded.images
    return { id, ...(known[id - 1] ?? { images: onFigure, question: newQuestion() }) }
  })
  await db.$executeRaw`
    INSERT INTO "Sample" (id, "datasetId", "seedId", key, question, contract)
    SELECT id, ${datasetId}, ${seedId}, id, question, '{}'
    FROM json_to_recordset(${JSON.stringify(rows)}::json) AS r(id int, question text)`
  await addEntries(
    db,
    rows.map((row) => ({ sampleId: row.id, ...entryOf(datasetId, row.images, row.question) })),
  )
  const cells = await db.imageSignature.findMany({
    where: { hash: { in: known.flatMap((one) => one.images) } },
  })
  const signatures = Array.from({ length: (to - from) / PROMPTS_A_FIGURE }, (_, offset) => {
    const { cell, bits } = random.pick(cells)
    const hash = `figure ${from + offset}`
    return {
      hash,
      original: hash,
      version: SIGNATURE_VERSION,
      cell,
      bits: bits && random.shuffled([...bits]).join(''),
    }
  })
  await db.imageSignature.createMany({ data: signatures })
}

async function medianMs(prompts: typeof known, isTwin: boolean): Promise<string> {
  const times = []
  let right = 0
  for (const prompt of prompts) {
    const start = performance.now()
    const twin = await index.twinOf(prompt, duplicateSimilarity)
    times.push(performance.now() - start)
    if ((twin !== null) === isTwin) right++
  }
  return `${times.sort((a, b) => a - b)[times.length >> 1]!.toFixed(1)} ms, ${right}/${prompts.length} right`
}

async function shrunk(prompt: (typeof known)[number], width: number) {
  const copy = await sharp(await images.get(prompt.images[0]!))
    .resize(width)
    .jpeg({ quality: 85 })
    .toBuffer()
  return { ...prompt, images: [(await images.put(copy)).hash] }
}

try {
  const table: Record<string, Record<number, string>> = {}
  let filled = 0
  for (const [step, size] of sizes.entries()) {
    console.error(`Filling to ${size} prompts…`)
    while (filled < size) await addPrompts(filled, (filled = Math.min(size, filled + BATCH)))
    await db.$executeRaw`ANALYZE`
    const cases = {
      'A new question on a known figure': [
        known.map((one) => ({ ...one, question: newQuestion() })),
        false,
      ],
      'A repeated question': [
        known.map((one) => ({ ...one, question: `Now: ${one.question}` })),
        true,
      ],
      'The same, on a resized JPEG': [
        await Promise.all(known.map((one) => shrunk(one, 500 + step))),
        true,
      ],
      'The same words on a new figure': [
        (await newPrompts(TRIALS)).map((one) => ({ ...crowded, images: one.images })),
        false,
      ],
      [`A figure with 1 in ${CROWDED} of all prompts`]: [
        known.map(() => ({ ...crowded, question: newQuestion() })),
        false,
      ],
    } as Record<string, [typeof known, boolean]>
    for (const [name, trial] of Object.entries(cases))
      (table[name] ??= {})[size] = await medianMs(...trial)
  }
  console.log(`Seed ${seed}. Median time of one check, by the number of accepted prompts:`)
  console.table(table)
} finally {
  await close()
  await rm(home, { recursive: true })
}
