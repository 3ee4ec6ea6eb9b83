import { expect, test } from './app'
import { button, region } from './steps'

test('a run pauses on its budget, resumes with a larger one, and can be cancelled', async ({
  page,
  app,
}) => {
  await app.cli('example', '--dataset', 'budget', '--count', '6', '--seed', '3')
  await page.goto('/datasets/budget')
  await page.getByRole('link', { name: 'Set up a verify run' }).click()
  await page.getByLabel('Endpoint').selectOption({ label: 'Practice model (simulated)' })
  await page.getByLabel('Call budget').fill('2')
  await page.getByLabel('Concurrency').fill('9999')
  await button(page, 'Launch run').click()
  await expect(region(page, 'Launch a run').getByRole('alert')).toContainText(/Concurrency.*256/)

  await page.getByLabel('Concurrency').fill('2')
  await button(page, 'Launch run').click()
  const heading = page.getByRole('heading', { level: 1 })
  await expect(heading).toContainText('Paused')
  await expect(page.getByText('Model calls 2')).toBeVisible()

  await page.getByLabel('New call budget').fill('5')
  await button(page, 'Resume').click()
  await expect(page.getByText('Model calls 5')).toBeVisible()
  await expect(heading).toContainText('Paused')

  await button(page, 'Cancel run').click()
  await button(page, 'Cancel the run').click()
  await expect(heading).toContainText('Cancelled')
})
