import { expectAccessible } from './accessibility'
import { expect, test } from './app'
import { ask, smallQueue } from './review-steps'
import { button, onScreen, region, saveStatus } from './steps'

test('boxes drawn by key and by pointer are stored with a flag and a verdict', async ({
  page,
  app,
}) => {
  const queue = await smallQueue(page, app)
  await page.goto(queue.address)
  await onScreen(page, 1)
  for (const key of ['g', 'ArrowUp', 'ArrowRight', 'Shift+ArrowDown', 'Enter']) {
    await page.keyboard.press(key)
  }
  await page.keyboard.type('fA bar is cut off\n')
  await expect(page.getByText('Flagged by local.')).toBeVisible()
  await expect(page.getByRole('list', { name: 'Crops' })).toContainText('Drawn by local')
  await expectAccessible(page)
  await button(page, 'Clear flag').press('Enter')
  await expect(page.getByText('Flagged by local.')).toBeHidden()

  const figure = (await page.getByRole('img', { name: /^The figure/ }).boundingBox())!
  await page.keyboard.press('g')
  await page.mouse.move(figure.x + 3, figure.y + 3)
  await page.mouse.down()
  await page.mouse.move(figure.x + figure.width - 3, figure.y + figure.height - 3, { steps: 2 })
  await page.mouse.up()
  await page.keyboard.type('x1')
  await onScreen(page, 2)
  await expect(saveStatus(page)).toHaveText('Saved')
  expect((await queue.reviews())[0]).toMatchObject([
    { note: 'A bar is cut off', regions: [{ left: 180, top: 120, right: 260, bottom: 195 }] },
    { decision: 'undo' },
    { decision: 'reject', regions: [{ left: 0, top: 0, right: 400, bottom: 300 }] },
  ])
})

test('a sample is re-run, compared, edited and traced back to its seed, by keyboard', async ({
  page,
  app,
}) => {
  const dataset = 'tools'
  await app.cli('example', '--dataset', dataset, '--count', '2', '--seed', '3')
  await app.cli('run', 'evolve', '--dataset', dataset, '--endpoint', 'practice')
  await page.goto(`/datasets/${dataset}/review?verdict=accepted`)
  const { id } = await onScreen(page, 1)
  await expectAccessible(page)
  const dialog = page.getByRole('dialog')
  const attempt = (number: number) =>
    region(page, 'History').getByText(`Attempt ${number}`).locator('..')

  await test.step('a crop that OCR read otherwise is named under the answer', async () => {
    await page.route('**/api/trpc/review.sample*', async (route) => {
      const json = await (await route.fetch()).json()
      const { events } = json.result.data.attempt
      const check = events.find(({ kind, by }) => kind === 'evidence-check' && by === 'ocr')
      const ocr = events.find(({ path }) => path === `${check?.path}/ocr`)
      if (ocr) ocr.result.marks = [{ ...ocr.result.marks[0], label: '9876' }]
      if (check) check.by = 'reader'
      await route.fulfill({ json })
    })
    await page.reload()
    await page.getByRole('button', { name: /OCR read 9876, not/ }).press('Enter')
    await expect(page.getByRole('button', { pressed: true })).toContainText('OCR 9876')
    await expectAccessible(page)
    await page.unrouteAll({ behavior: 'wait' })
    await page.reload()
    await onScreen(page, 1)
  })

  await test.step('from the gate, with a threshold that no verifier meets', async () => {
    await page.keyboard.type('rsss')
    await page.getByLabel('Verifier confidence').fill('1')
    await page.keyboard.type('\n1')
    await expect(attempt(2)).toContainText('on screen')
    await expect(button(page, 'Verify: failed')).toBeVisible()
    await page.keyboard.press('d')
    await expect(dialog.getByRole('row', { name: 'Verify check differs' })).toBeVisible()
    await expect(dialog.getByRole('row', { name: /solver differs/ })).toHaveCount(0)
    await expect(region(page, 'Change of question').locator('ins').first()).toBeVisible()
    await expectAccessible(page)
    await page.keyboard.press('d')
  })

  await test.step('fresh solvers are asked without losing the relabel', async () => {
    await onScreen(page, 1)
    const { contract, answer } = await ask(page, 'review.sample', { dataset, id })
    const other = contract.kind === 'choice' ? (answer === 'A' ? 'B' : 'A') : '98765'
    await page.keyboard.type(`e${other}`)
    await button(page, 'Ask fresh solvers').press('Enter')
    await page.keyboard.press('Enter')
    await expect(attempt(3)).toContainText('on screen')
    await expect(page.getByLabel('Right answer')).toHaveValue(other)
    await page.keyboard.press('Escape')
  })

  await test.step('an edit is a child in the lineage', async () => {
    await onScreen(page, 1)
    await page.keyboard.type('qLook closely. ')
    await page.keyboard.press('Control+Enter')
    await expect(page.getByText('A side trip')).toBeVisible()
    await expect(region(page, 'Question')).toContainText('Look closely.')
    await page.keyboard.press('l')
    const parent = dialog.getByRole('button', { name: new RegExp(`^Sample ${id}\\b`) })
    await expect(parent.locator('..').locator('[aria-current=true]')).toContainText('edited')
    await expectAccessible(page)
    await parent.press('Enter')
    expect((await onScreen(page, 1)).id).toBe(id)

    await page.keyboard.press('/')
    await page.keyboard.type('no such words\n')
    await expect(page).toHaveURL(/search=no\+such\+words/)
    await page.goBack()
    await onScreen(page, 1)
    await page.keyboard.press('l')
    await page.getByRole('link', { name: 'Same image' }).press('Enter')
    await expect(page).toHaveURL(/samples\?image=/)
    await expect(page.getByRole('list', { name: 'Samples' })).toContainText('Look closely.')
  })
})
