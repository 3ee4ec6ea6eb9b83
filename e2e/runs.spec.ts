import { expectAccessible } from './accessibility'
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

test('an operator of one’s own is previewed on picked seeds, rolled out and compared', async ({
  page,
  app,
}) => {
  await app.cli('example', '--dataset', 'mix', '--count', '4', '--seed', '5')
  await page.goto('/datasets/mix/operators?route=chart&contract=number')
  await page.getByRole('table').getByRole('button').first().click()
  await expect(page.getByRole('dialog')).toContainText('Answer (number): One number')
  await page.keyboard.press('Escape')

  await page.goto('/datasets/mix/operators')
  await button(page, 'Add your own').click()
  await page.getByLabel('Name', { exact: true }).fill('two-readings')
  await page
    .getByRole('group', { name: 'Routes that it serves' })
    .getByRole('checkbox')
    .last()
    .check()
  for (const part of [
    'Skill to amplify',
    'Evidence that must',
    'Answer format',
    'Failures to avoid',
  ])
    await page.getByLabel(part).fill(`My words on ${part}.`)
  await expect(page.getByRole('dialog')).toContainText('Skill (custom): My words on Skill')
  await expectAccessible(page)
  await button(page, 'Add operator').click()
  await expect(button(page, 'two-readings custom/two-readings')).toBeVisible()
  await button(page, 'two-readings custom/two-readings').press('Enter')
  await button(page, 'Copy and change').press('Enter')
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('two-readings-copy')
  await expect(page.getByLabel('Failures to avoid')).toHaveValue('My words on Failures to avoid.')
  await button(page, 'Add operator').press('Enter')
  await button(page, 'two-readings-copy custom/two-readings-copy').press('Enter')
  await button(page, 'Delete').press('Enter')
  await button(page, 'Delete operator').press('Enter')
  await expect(page.getByRole('dialog')).toHaveCount(0)

  await page.getByRole('link', { name: 'Runs' }).click()
  await page.getByLabel('Endpoint').selectOption({ label: 'Practice model (simulated)' })
  await page.getByText('Operator mix').click()
  await page.getByRole('combobox', { name: 'Operators' }).selectOption('custom')
  await page.getByText('Which seeds').click()
  await button(page, 'Pick seeds').click()
  for (const row of [0, 2]) await page.getByRole('dialog').getByRole('checkbox').nth(row).check()
  await page.keyboard.press('Escape')
  await expect(page.getByText(/2 seeds are open to evolve. Expect about \d+ calls/)).toBeVisible()
  await button(page, 'Preview on 3 seeds').click()
  const preview = region(page, 'Preview')
  await expect(preview).toContainText('Done')
  await expect(preview.getByRole('listitem').filter({ hasText: 'Accepted' }).first()).toContainText(
    'custom/two-readings',
  )
  await expectAccessible(page)

  await page.goto('/datasets/mix/runs?mode=rollouts')
  await page.getByLabel('Endpoint').selectOption({ label: 'Practice model (simulated)' })
  await page.getByLabel('Sample limit').fill('1')
  await page.getByRole('spinbutton', { name: 'Rollouts' }).fill('5')
  await button(page, 'Launch run').click()
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Done')
  await expect(page.getByText('Model calls 5')).toBeVisible()

  await page.getByRole('link', { name: 'Runs' }).click()
  await expect(page.getByLabel('Compare run')).toHaveCount(2)
  for (const row of [0, 1]) await page.getByLabel('Compare run').nth(row).check()
  await expect(region(page, 'Comparison').getByRole('row', { name: /^Mode/ }).first()).toHaveText(
    'ModeEvolveRollouts',
  )
})

test('calibration shows the four configurations on the same seeds', async ({ page, app }) => {
  await app.cli('example', '--dataset', 'known', '--count', '3', '--seed', '8')
  await page.goto('/datasets/known/runs')
  await page.getByRole('radio', { name: /^Calibrate/ }).click()
  await page.getByLabel('Endpoint').selectOption({ label: 'Practice model (simulated)' })
  await expect(page.getByText('3 seeds are open to calibrate on.')).toBeVisible()
  await button(page, 'Launch run').click()
  await expect(region(page, 'Calibration')).toContainText('On 3 seeds')
  const rows = region(page, 'Calibration').locator('tbody tr')
  await expect(rows).toHaveText([/^Raw.*100% 3 of 3/, /^Single/, /^Voting/, /^Full/])
  await expectAccessible(page)
})
