import { expectAccessible } from './accessibility'
import { expect, test } from './app'
import { ask } from './review-steps'
import { button, countingTasks, importTasks, onScreen, region, saveStatus } from './steps'

const dataset = 'team'
const REVIEW = `/datasets/${dataset}/review`

async function reviewAs(page, name: string) {
  await page.keyboard.press('w')
  await page.getByLabel('Reviewing as').fill(name)
  await page.keyboard.press('Enter')
  await expect(button(page, `Reviewing as ${name}`)).toBeVisible()
}

test('two reviewers share a queue, review twice and blind, and a ruling settles them', async ({
  page: first,
  browser,
  app,
}) => {
  await importTasks(app, dataset, countingTasks(8))
  const second = await browser.newPage({ colorScheme: 'dark' })

  const disputed = await test.step('leases keep them apart', async () => {
    await first.goto(REVIEW)
    await onScreen(first, 1)
    await reviewAs(first, 'first')
    const own = await onScreen(first, 1)
    await second.goto(REVIEW)
    await onScreen(second, 7)

    await second.keyboard.press('/')
    await second.keyboard.type(`${own.id}\n`)
    await expect(second.getByText('open on the screen of first')).toBeVisible()
    await expect(button(second, 'Reject')).toBeDisabled()
    await second.keyboard.press('j')
    await onScreen(second, 7)
    await second.keyboard.press('a')
    await onScreen(second, 8)
    await expect(saveStatus(second)).toHaveText('Saved')

    for (let position = 1; position <= 6; position++) {
      await onScreen(first, position)
      await first.keyboard.press('a')
    }
    await expect(first.getByText('Other reviewers had 1 sample open.')).toBeVisible()
    await expect(saveStatus(first)).toHaveText('Saved')
    return own
  })

  await test.step('the second review is blind', async () => {
    await second.keyboard.press('w')
    await second.getByLabel('Blind').check()
    await second.getByLabel('Review twice').fill('100')
    await expectAccessible(second)
    await second.keyboard.press('Enter')
    await expect(second.getByLabel('Your answer')).toBeVisible()

    await second.goto(`${REVIEW}?queue=second`)
    await expect(second.getByText('1 of 6')).toBeVisible()
    await expect(second.getByLabel('Your answer')).toBeFocused()
    await expect(second.getByRole('main')).not.toContainText(/That makes|Accepted/)
    await expectAccessible(second)
    await second.keyboard.type('10\n')
    await expect(region(second, 'Answer')).toContainText('Yours, given blind10 Differs')
    await onScreen(second, 1)
    await second.keyboard.type('x1')
    await expect(second.getByText('2 of 6')).toBeVisible()
    await expect(second.getByLabel('Your answer')).toBeFocused()
    await expect(async () => {
      await second.keyboard.press('Shift+Enter')
      await expect(region(second, 'Answer')).toContainText('Could not tell', { timeout: 3000 })
    }).toPass()
    await expect(saveStatus(second)).toHaveText('Saved')
  })

  await test.step('adjudication', async () => {
    const now = () => ask(first, 'review.sample', { dataset, id: disputed.id })
    expect((await now()).state).toBe('held')
    await first.keyboard.press('w')
    await first.getByRole('link', { name: 'Adjudication 1' }).press('Enter')
    await expect(first.getByText('Your verdict settles it.')).toBeVisible()
    await expect(first.getByRole('article')).toContainText('local: Rejected (VG)')
    await onScreen(first, 1)
    await first.keyboard.type('e10\n')
    await expect.poll(now).toMatchObject({ state: 'in', answer: '10' })
  })
  await second.close()
})
