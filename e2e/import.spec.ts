import { readdir } from 'node:fs/promises'
import path from 'node:path'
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
  await expect.poll(() => readdir(path.join(app.home, 'temporary/upload'))).toEqual([])
})
