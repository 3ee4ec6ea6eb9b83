import assert from 'node:assert/strict'
import { asFirstAdmin, command } from './installed.js'

const dataset = 'example'

/**
 * From the first start's example to an export, by both interfaces.
 * @param {import('./installed.js').Install} install
 */
export const doMainJob = (install) =>
  asFirstAdmin(install, async ({ get, query, mutate }) => {
    await get('/api/health')
    const page = await (await get(`/datasets/${dataset}`)).text()
    const assets = page.match(/\/_next\/static\/[^"\\]+\.(js|css)/g) ?? []
    assert(page.includes(dataset) && assets.length > 0, 'The page is empty.')
    for (const place of [...new Set(assets), '/icon.svg']) await (await get(place)).arrayBuffer()

    const run = await command(
      install,
      `run verify --dataset ${dataset} --endpoint practice --limit 2`,
    )
    assert.equal(run.accepted + run.rejected, 2)

    const selection = { dataset, filter: {} }
    const { rows } = await query('trpc/samples.page', selection)
    const samples = []
    for (const { id } of rows) samples.push(await query('trpc/review.sample', { dataset, id }))
    assert(samples.every(({ verdict }) => ['accepted', 'rejected'].includes(verdict)))
    // These two load files from their own packages.
    const events = samples.flatMap(({ attempt }) => attempt.events)
    assert(
      events.some(({ by, status }) => by === 'ocr' && status === 'confirmed'),
      'OCR read nothing.',
    )
    assert(
      events.some(({ asGiven }) => asGiven?.status === 'passed'),
      'Python ran nothing.',
    )

    const { images, attempt } = samples.find(({ state }) => state === 'in')
    await (await get(`/api/images/${images[0].hash}?width=64`)).arrayBuffer()
    const exportLine = `export --dataset ${dataset} --format verl --include-simulated --out`
    const before = await command(install, `${exportLine} before`)
    await mutate('trpc/review.submit', {
      request: { id: crypto.randomUUID(), attemptId: attempt.id, decision: 'bad-question' },
      attemptCreatedAt: attempt.createdAt,
    })
    const after = await mutate('trpc/exports.export', {
      format: 'verl',
      selection,
      includeSimulated: true,
    })
    assert.equal(after.rows, before.rows - 1)
    const zip = await (await get(`/api/downloads/${after.id}`)).text()
    assert.match(zip, /^PK.*\.parquet/s)
  })
