import type { Page } from '@playwright/test'
import { expectAccessible } from './accessibility'
import { expect, test } from './app'
import { smallQueue } from './review-steps'
import { button, onScreen, region, saveStatus } from './steps'

const drawn = (page: Page) => page.locator('article:has(canvas)')

test('samples drawn under the list take no lease, key or focus, and open on a press', async ({
  page,
  app,
}) => {
  const queue = await smallQueue(page, app)
  const list = queue.address.replace('/review', '/samples')
  const sent: string[] = []
  page.on('request', (request) => request.method() === 'POST' && sent.push(request.url()))
  await page.goto(list)
  await expect(drawn(page)).toHaveCount(3)
  await expect(page.getByRole('article')).toHaveCount(0)
  await page.keyboard.type('ab?')
  await expect(page.getByRole('dialog')).toHaveCount(0)
  expect(sent).toEqual([])

  const rows = page.getByRole('list', { name: 'Samples' }).getByRole('link')
  const [question] = /How many.*?\?/.exec(await rows.nth(1).innerText())!
  await rows.nth(1).hover()
  await page.mouse.down()
  await expect(region(page, 'Question')).toContainText(question)
  await page.mouse.up()
  await onScreen(page, 2)
  await expect(drawn(page)).toHaveCount(3)
  await expectAccessible(page)
  for (let stop = 0; stop < 30; stop++) {
    await page.keyboard.press('Tab')
    expect(await page.locator('[data-offstage] :focus').count()).toBe(0)
  }

  const figure = page.getByRole('img', { name: /^The figure/ })
  await page.keyboard.press('z')
  await expect(figure).not.toHaveAccessibleName(/ 100% /)
  await page.keyboard.press('a')
  await onScreen(page, 3)
  await expect(figure).toHaveAccessibleName(/ 100% /)
  await expect(saveStatus(page)).toHaveText('Saved')
  expect(await queue.stored()).toEqual([[], ['accept'], []])

  await page.goBack()
  await expect(page).toHaveURL(list)
  await rows.first().click()
  await onScreen(page, 1)
})

test('a sample that has changed since it was drawn is brought up to date', async ({
  page,
  browser,
  app,
}) => {
  const { address } = await smallQueue(page, app)
  await page.goto(address)
  await expect(drawn(page)).toHaveCount(3)

  const other = await browser.newPage()
  await other.goto(address)
  await onScreen(other, 1)
  await other.keyboard.press('j')
  await onScreen(other, 2)
  await other.keyboard.type('fLook at the axis\n')
  await expect(button(other, 'Clear flag')).toBeVisible()
  await expect(saveStatus(other)).toHaveText('Saved')
  await other.close()

  await page.keyboard.press('j')
  await expect(page.getByRole('article')).toContainText('Look at the axis')
})
