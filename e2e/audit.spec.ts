import { expectAccessible } from './accessibility'
import { expect, test } from './app'
import { button, countingTasks, download, importTasks, region } from './steps'

test('a release is audited blind, and its certificate goes into the card', async ({ app, page }) => {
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
    const args = ['audit', 'bound', '--errors', '1', '--reviewed', '9', '--confidence', '0.975']
    expect((await app.cli(...args)).upper).toBeCloseTo(0.4825, 4)
  })
})
