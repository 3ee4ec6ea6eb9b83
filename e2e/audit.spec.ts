import { expectAccessible } from './accessibility'
import { expect, test } from './app'
import { button, countingTasks, download, importTasks, onScreen, region, saveStatus } from './steps'

test('a release is audited blind, and its certificate goes into the card', async ({
  app,
  page,
}) => {
  await importTasks(app, 'certified', countingTasks(12))
  await app.cli('release', '--dataset', 'certified')

  await test.step('plan and draw', async () => {
    await page.goto('/datasets/certified/releases/v1')
    await page.getByRole('link', { name: 'Certify' }).click()
    await page.getByLabel('Target error, %').fill('50')
    await page.getByLabel('Expected error, %').fill('8')
    await expect(region(page, 'Certify a release')).toContainText(
      'Review 9 rows. The release passes with up to 1 error.',
    )
    await expectAccessible(page)
    await button(page, 'Draw').click()
  })

  await test.step('answer blind, twice not as the label does', async () => {
    for (let left = 9; left > 0; left--) {
      await expect(page.getByText(`To answer ${left}`)).toBeVisible()
      const [, row] = /row (\d+)/.exec(await region(page, 'Question').innerText())
      await page.getByLabel('Your answer').fill(left > 7 ? '99' : `${Number(row) + 10}.0`)
      await page.keyboard.press('Enter')
    }
  })

  await test.step('adjudicate', async () => {
    await expect(region(page, 'Adjudicate')).toContainText('99')
    await expectAccessible(page)
    await button(page, 'The label is wrong').click()
    await expect(page.getByText('To adjudicate 1')).toBeVisible()
    await button(page, 'The label is right').click()
    await expect(page.getByText('Every row is settled.')).toBeVisible()
    await button(page, 'Close the audit').click()
  })

  await test.step('read the certificate', async () => {
    const claim = 'Certified: at most 48.25% of these 12 labels are wrong, at 95% confidence.'
    await expect(region(page, 'Certificate')).toContainText(claim)
    await expectAccessible(page)
    await page.getByRole('link', { name: 'Open the release' }).click()
    await expect(region(page, 'Audits')).toContainText(claim)
    expect(String((await download(page, 'ms-swift')).files.get('README.md'))).toContain(claim)
    const certificate = await app.cli('audit', 'certificate', 'v1', '--dataset', 'certified')
    expect(certificate).toMatchObject({ certified: true, audits: [{ claim }] })
    const args = ['audit', 'bound', '--errors', '1', '--reviewed', '9', '--confidence', '0.975']
    expect((await app.cli(...args)).upper).toBeCloseTo(0.4825, 4)
  })
})

test('another gate is tried, likely errors are reviewed, and a benchmark is kept out', async ({
  app,
  page,
}) => {
  await app.cli('example', '--dataset', 'probed', '--count', '4', '--seed', '5')
  await app.cli('example', '--dataset', 'held-out', '--count', '1', '--seed', '5')
  const { accepted } = await app.cli(
    'run',
    'verify',
    '--dataset',
    'probed',
    '--endpoint',
    'practice',
  )
  const open = async (view: string) => {
    await page.goto('/datasets/probed/audit')
    await page.getByRole('link', { name: view }).click()
  }

  await test.step('what-if', async () => {
    await open('What-if')
    await expect(page.getByText(`Would be accepted ${accepted}`)).toBeVisible()
    await page.getByLabel('Verifier confidence, %').fill('100')
    await expect(page.getByText(`Newly rejected ${accepted}`)).toBeVisible()
    await expectAccessible(page)
    const args = ['audit', 'what-if', '--dataset', 'probed', '--verifier-confidence', '1']
    expect((await app.cli(...args)).lost.count).toBe(accepted)
    await page.getByRole('link', { name: 'Use as a release policy' }).click()
    await expect(region(page, 'Left out')).toContainText(`${accepted} It does not pass the policy`)
  })

  await test.step('likely errors and agreement', async () => {
    await open('Likely errors')
    await page.getByRole('link', { name: 'Review these' }).click()
    await onScreen(page, 1)
    await page.keyboard.press('a')
    await onScreen(page, 2)
    await expect(saveStatus(page)).toContainText('Saved')
    await open('Likely errors')
    await expect(region(page, 'Errors found')).toContainText('As reviewed')
    await open('Agreement')
    await expect(page.getByRole('row', { name: 'local and the machine 1 1' })).toBeVisible()
  })

  await test.step('contamination', async () => {
    await open('Contamination')
    await page.getByLabel('held-out').click()
    await button(page, 'Check now').click()
    await expect(page.getByText('The check kept out 1 of 4 samples.')).toBeVisible()
    await expectAccessible(page)
    await button(page, 'The same: keep it out').click()
    await expect(page.getByText('0 unresolved pairs')).toBeVisible()
    const check = () => app.cli('audit', 'contamination', '--dataset', 'probed')
    expect(await check()).toMatchObject({ barred: 1, benchmarks: ['held-out'], unresolved: [] })
    await app.cli('audit', 'resolve', '1', '--as', 'different')
    expect((await check()).barred).toBe(0)
    // A mark holds for every dataset, and other tests share this app.
    await app.cli('audit', 'benchmark', '--dataset', 'held-out', '--unmark')
    await page.reload()
    await expect(button(page, 'Check now')).toBeDisabled()
  })
})
