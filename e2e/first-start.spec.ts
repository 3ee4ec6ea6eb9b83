import type { Locator } from '@playwright/test'
import { expectAccessible } from './accessibility'
import { expect, test } from './app'
import { onScreen, region } from './steps'

const figureOf = (bar: Locator) => bar.locator('tspan').first().textContent()

test('the first start opens on a simulated example, with rejects to audit', async ({
  page,
  app,
}) => {
  const problems: string[] = []
  page.on('pageerror', (error) => problems.push(error.message))
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()))
  const { accepted, rejected } = await app.cli('stats', '--dataset', 'example')
  expect(accepted).toBeGreaterThan(0)
  expect(rejected).toBeGreaterThan(0)

  await page.goto('/')
  await expect(page).toHaveURL('/datasets/example')
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Simulated')

  const bar = region(page, 'Rejections by check').getByRole('link').first()
  const [check, count] = await Promise.all([bar.locator('div').textContent(), figureOf(bar)])
  await expectAccessible(page)

  const listed = page.getByRole('status', { name: 'Listed' })
  for (const chart of ['Funnel', 'Rejections by route', 'Rejections by operator']) {
    const last = region(page, chart).getByRole('link').last()
    const samples = await figureOf(last)
    await last.press('Enter')
    await expect(listed).toHaveText(new RegExp(`^${samples} sample`))
    await page.goBack()
  }
  await bar.click()
  await expect(listed).toHaveText(new RegExp(`^${count} sample`))

  await page.getByRole('link', { name: 'Review these' }).click()
  await onScreen(page, 1)
  await expect(region(page, 'Answer')).toContainText('Simulated')
  await expect(
    page.getByRole('button', { name: new RegExp(`^${check}: (failed|unavailable)`) }),
  ).toBeVisible()
  expect(problems).toEqual([])
})

test('a sample shows its whole case, and keys step through it', async ({ page }) => {
  await page.goto('/datasets/example/review?verdict=accepted')
  await onScreen(page, 1)
  await expect(region(page, 'Seed')).toBeInViewport({ ratio: 1 })
  await expect(region(page, 'Verification')).toBeInViewport({ ratio: 1 })
  await expect(region(page, 'Checks').getByRole('button')).toHaveCount(10)

  const crop = page.getByRole('list', { name: 'Crops' }).getByRole('button').first()
  await expect(crop.getByRole('img')).not.toHaveJSProperty('naturalWidth', 0)
  await page.keyboard.press(']')
  await expect(crop).toHaveAttribute('aria-pressed', 'true')
  const fitted = page.getByRole('img', { name: 'The figure, at 100% zoom' })
  await page.keyboard.press('z')
  await expect(fitted).toBeHidden()
  await page.keyboard.press('z')
  await expect(fitted).toBeVisible()

  await page.keyboard.press('t')
  const trace = page.getByRole('dialog', { name: 'Full trace' })
  await trace
    .getByRole('button', { name: /^Model call.*router/ })
    .first()
    .click()
  await expect(trace.getByText('Reply', { exact: true })).toBeVisible()
  await page.keyboard.press('t')
  await expect(trace).toBeHidden()

  await page.keyboard.press('j')
  const second = await onScreen(page, 2)
  await expect(page).toHaveURL(new RegExp(`sample=${second.id}$`))
  await page.reload()
  expect(await onScreen(page, 2)).toEqual(second)
})
