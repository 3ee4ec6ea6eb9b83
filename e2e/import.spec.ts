import { once } from 'node:events'
import { readdir } from 'node:fs/promises'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import path from 'node:path'
import { zipOf } from '../test/zip'
import { expectAccessible } from './accessibility'
import { expect, test } from './app'
import { jsonLines, plainImage, put, scratchFolder } from './files'
import { button, region } from './steps'

const seeds = jsonLines([
  { id: 'here', image: 'red.png', question: 'Which colour is this?', answer: 'red' },
  { id: 'gone', image: 'blue.png', question: 'And this?', answer: 'blue' },
])

test.beforeEach(async ({ page }) => {
  await page.goto('/datasets')
  await expect(page.getByRole('table')).toBeVisible()
})

test('a path is searched for sources, and missing images are reported', async ({ page, app }) => {
  const folder = await scratchFolder(app)
  await put(path.join(folder, 'test.jsonl'), jsonLines([{ question: 'Unwanted?' }]))
  await put(path.join(folder, 'train.jsonl'), seeds)
  await put(path.join(folder, 'red.png'), await plainImage('red'))

  await page.getByLabel('a path on this machine').fill(path.join(folder, 'typo'))
  await button(page, 'Open path').click()
  await expect(region(page, 'Import').getByRole('alert')).toContainText('does not exist')

  await page.getByLabel('a path on this machine').fill(`"${folder}"`)
  await button(page, 'Open path').click()
  await page.getByLabel('Source').selectOption('train.jsonl')
  await page.getByLabel('Dataset name').fill('two words')
  await button(page, 'Import').click()
  await expect(region(page, 'Import').getByRole('alert')).toContainText('A dataset name has')

  await page.getByLabel('Dataset name').fill('colours')
  await button(page, 'Import').click()
  await expect(region(page, 'Import report')).toContainText(
    'Imported 2Unchanged 0Skipped 0Missing images 1',
  )
  await page.getByRole('link', { name: 'Open colours' }).click()
  await expect(region(page, 'Seeds').getByText('Image missing')).toHaveCount(1)
})

test('dropped files are imported, and their upload is cleared away', async ({ page, app }) => {
  const folder = await scratchFolder(app)
  const contents = {
    'dropped-seeds.jsonl': seeds,
    'red.png': await plainImage('red'),
    'blue.png': await plainImage('blue'),
  }
  for (const [name, content] of Object.entries(contents))
    await put(path.join(folder, name), content)

  const uploads = path.join(app.home, 'temporary/upload')
  const before = await readdir(uploads).catch(() => [])
  const { x, y } = (await page.getByText('Drop a folder or files here').boundingBox())!
  const devtools = await page.context().newCDPSession(page)
  const data = { items: [], files: [folder], dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await devtools.send('Input.dispatchDragEvent', { type, x, y, data })
  }
  await expect(page.getByLabel('Dataset name')).toHaveValue('dropped-seeds')
  await button(page, 'Import').click()
  await expect(region(page, 'Import report')).toContainText(
    'Imported 2Unchanged 0Skipped 0Missing images 0',
  )
  await expect.poll(() => readdir(uploads)).toEqual(before)
})

test('a zipped table is previewed, and its columns are mapped', async ({ page, app }) => {
  const zip = path.join(await scratchFolder(app), 'farben.zip')
  const table = 'Unsere Fragen\n\nNr;Frage;Lösung;Bild\n1;Wie breit?;2,5;rot.png\n2;;1;rot.png\n'
  await put(zip, await zipOf({ 'farben.csv': table, 'rot.png': await plainImage('red') }))
  const chooser = page.waitForEvent('filechooser')
  await button(page, 'Choose files').click()
  await (await chooser).setFiles(zip)

  const alert = region(page, 'Import').getByRole('alert')
  await expect(alert).toContainText('Choose it as the question column')
  await page.getByLabel('Question column').selectOption('Frage')
  await expect(alert).toContainText('choose it as the images column')
  await page.getByLabel('Images column').selectOption('Bild')
  await page.getByLabel('Answer column').selectOption('Lösung')
  const rows = page.getByRole('table', { name: 'Preview' }).getByRole('row')
  await expect(rows.nth(1)).toContainText('line 4Wie breit?2.5')
  await expect(rows.nth(1).getByRole('img')).toHaveJSProperty('naturalWidth', 320)
  await expect(rows.nth(2)).toContainText('Will be skipped The question is missing.')
  await button(page, 'More options').click()
  await expectAccessible(page)

  await button(page, 'Import').click()
  await expect(region(page, 'Import report')).toContainText('Imported 1Unchanged 0Skipped 1')
  expect(await app.cli('stats', '--dataset', 'farben')).toMatchObject({ seeds: 1 })
})

test('a cancelled import keeps its rows, and another adds the rest', async ({ page, app }) => {
  // The last image never arrives until it is let through, so the import cannot finish first.
  const picture = await plainImage('red')
  const waiting: unknown[] = []
  let isOpen = false
  const server = createServer((_, response) =>
    isOpen ? response.end(picture) : waiting.push(response),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const late = `http://127.0.0.1:${(server.address() as AddressInfo).port}/late.png`
  const folder = await scratchFolder(app)
  const rows = Array.from({ length: 60 }, (_, id) => ({
    id,
    question: 'Which colour?',
    image: id < 59 ? 'red.png' : late,
  }))
  await put(path.join(folder, 'halted.jsonl'), jsonLines(rows))
  await put(path.join(folder, 'red.png'), picture)

  await page.getByLabel('a path on this machine').fill(folder)
  await button(page, 'Open path').click()
  await button(page, 'More options').click()
  await page.getByLabel('Fetch images from URLs').check()
  await page.getByLabel('Also from private addresses').check()
  await button(page, 'Import').click()
  await expect(region(page, 'Import').getByRole('status')).toContainText('50 rows read')
  await expect.poll(() => waiting.length).toBe(1)
  await button(page, 'Cancel').click()
  const report = region(page, 'Import report')
  await expect(report).toContainText('Imported 59Unchanged 0Skipped 0Missing images 0Cancelled.')

  isOpen = true
  await button(page, 'Import more').click()
  await button(page, 'Import').click()
  await expect(report).toContainText('Imported 1Unchanged 59Skipped 0Missing images 0')
  server.close().closeAllConnections()
})
