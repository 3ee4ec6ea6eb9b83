import { expect, test } from './app'
import { smallQueue } from './review-steps'
import { button, onScreen, region, saveStatus } from './steps'

const SUBMIT = '**/api/trpc/review.submit*'

async function open(page, app, query = '') {
  const queue = await smallQueue(page, app)
  await page.goto(queue.address + query)
  return queue
}

test('verdicts survive a dropped connection and a reload, in order and once', async ({
  page,
  app,
}) => {
  const { stored } = await open(page, app)
  // The first verdict reaches the server, and its acknowledgement is lost. The rest never arrive.
  let tries = 0
  await page.route(SUBMIT, async (route) => {
    if (tries++ === 0) await route.fetch()
    await route.abort()
  })
  await onScreen(page, 1)
  await page.keyboard.press('a')
  await onScreen(page, 2)
  await page.keyboard.press('b')
  await onScreen(page, 3)
  await page.keyboard.press('u')
  await onScreen(page, 2)
  await page.keyboard.type('x1')
  await expect(saveStatus(page)).toHaveText('4 pending')
  await expect(page.getByText('The server cannot be reached.')).toBeVisible()

  await page.reload()
  await expect(saveStatus(page)).toHaveText('4 pending')
  await page.unrouteAll()
  await expect(saveStatus(page)).toHaveText('Saved')
  expect(await stored()).toEqual([['accept'], ['bad-question', 'undo', 'reject'], []])
})

test('a refused verdict is shown until it is dealt with', async ({ page, app }) => {
  const { stored } = await open(page, app)
  // As if the verdict had been given while another data folder was served at this address.
  await page.route(SUBMIT, (route) =>
    route.continue({
      postData: { ...route.request().postDataJSON(), attemptCreatedAt: '2001-01-01T00:00:00.000Z' },
    }),
  )
  await onScreen(page, 1)
  await page.keyboard.press('a')
  const refusal = page.getByRole('alert').filter({ hasText: 'Not saved' })
  await expect(refusal).toContainText('not in this data folder')

  await page.unrouteAll()
  await page.reload()
  await expect(saveStatus(page)).toHaveText('1 refused')
  await refusal.getByRole('button', { name: 'Try again' }).click()
  await expect(saveStatus(page)).toHaveText('Saved')
  expect(await stored()).toEqual([['accept'], [], []])
})

test('held keys, typed keys, shortcuts and double clicks give no stray verdict', async ({
  page,
  app,
}) => {
  const { stored } = await open(page, app)
  await onScreen(page, 1)
  await page.keyboard.down('a')
  await onScreen(page, 2)
  await page.keyboard.down('a')
  await page.keyboard.up('a')
  await page.keyboard.press('Control+a')

  await page.keyboard.type('eabx')
  await expect(page.getByLabel('Right answer')).toHaveValue('abx')
  await page.keyboard.press('Escape')
  await page.keyboard.press('?')
  await expect(page.getByRole('dialog', { name: 'Keys' })).toBeVisible()
  await page.keyboard.press('a')
  await page.keyboard.press('Escape')

  await onScreen(page, 2)
  await button(page, 'Bad question').hover()
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount })
    await page.mouse.up({ clickCount })
    await onScreen(page, 3)
  }
  await expect(saveStatus(page)).toHaveText('Saved')
  expect(await stored()).toEqual([['accept'], ['bad-question'], []])
})

test('a key does nothing until the figure is on screen', async ({ page, app }) => {
  let release
  const released = new Promise((resolve) => (release = resolve))
  await page.route('**/api/images/*', (route) => released.then(() => route.continue()))
  const asked = page.waitForRequest('**/api/images/*')
  const { stored } = await open(page, app, '&reviewed=no')
  await asked
  await expect(page.getByText('Loading the sample')).toBeVisible()
  await page.keyboard.press('a')
  release()

  const first = await onScreen(page, 1)
  await page.keyboard.press('b')
  await onScreen(page, 2)
  await expect(saveStatus(page)).toHaveText('Saved')
  expect(await stored()).toEqual([['bad-question'], [], []])

  // It has left the filter, and keeps its place in the queue.
  await page.keyboard.press('k')
  expect(await onScreen(page, 1)).toEqual(first)
  await expect(region(page, 'History')).toContainText('Bad question')
})

test('a relabel is checked as it is typed, and so is its rationale', async ({ page, app }) => {
  await open(page, app)
  await onScreen(page, 1)
  await page.keyboard.type('e3 +')
  const save = page.getByRole('button', { name: 'Save label' })
  await expect(save).toBeDisabled()

  await page.getByLabel('Right answer').fill('22/2')
  await button(page, 'Take from Primary').click()
  await expect(page.getByLabel('Rationale')).toHaveValue(/^That makes 11\./)
  await expect(save).toBeEnabled()
  await page.getByLabel('Right answer').fill('12')
  await expect(page.getByText('It must end on the new answer.')).toBeVisible()
  await expect(save).toBeDisabled()
})

test('a re-run that fails says why, and leaves the earlier attempt', async ({ page, app }) => {
  await open(page, app)
  await onScreen(page, 1)
  await page.keyboard.press('r')
  await page.getByRole('button', { name: 'Practice model' }).click()
  await expect(page.getByRole('alert').filter({ hasText: 'The re-run failed' })).toContainText(
    /real model/,
  )
  await expect(region(page, 'Answer')).toContainText('Source says accepted')
})
