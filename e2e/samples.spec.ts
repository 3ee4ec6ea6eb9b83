import type { Page } from '@playwright/test'
import { expectAccessible } from './accessibility'
import { expect, test } from './app'
import { button, countingTasks, importTasks, onScreen, region } from './steps'

const SIZE = 130
const SAMPLES = '/datasets/shelf/samples'

const rows = (page: Page) => page.getByRole('list', { name: 'Samples' }).getByRole('listitem')
const listed = (page: Page) => page.getByRole('status', { name: 'Listed' })
const facet = (page: Page, title: string, name: string) =>
  page.getByRole('group', { name: title, exact: true }).getByRole('button', { name, exact: true })
const focused = (page: Page) => page.locator(':focus')

test.beforeAll(async ({ app }) => {
  const tasks = countingTasks(SIZE).map((task, index) => ({
    ...task,
    // A run's files are imported in the order of their names.
    id: `task-${String(index + 1).padStart(3, '0')}`,
    accepted: index % 10 > 0,
  }))
  tasks[41].question = '求阴影部分的面积。'
  await importTasks(app, 'shelf', tasks)
})

test('search, filter, sort and jump by keyboard, and an address restores it all', async ({
  page,
}) => {
  await page.goto(SAMPLES)
  await expect(listed(page)).toHaveText(`${SIZE} samples`)
  await expect(facet(page, 'Verdict', 'Rejected 13')).toBeVisible()
  await expectAccessible(page)

  await test.step('search', async () => {
    for (const text of ['阴影', 'TASK-042']) {
      await page.keyboard.press('/')
      await page.keyboard.insertText(text)
      await page.keyboard.press('Enter')
      await expect(button(page, `Remove Search: ${text}`)).toBeVisible()
      await expect(rows(page)).toHaveText([/求阴影部分的面积/])
    }
    await page.keyboard.type('/hape "row 12"\n')
    await expect(listed(page)).toHaveText('11 samples')
    await facet(page, 'Verdict', 'Accepted 10').press('Enter')
    await expect(listed(page)).toHaveText('10 samples')
    await page.getByRole('link', { name: 'Review these' }).press('Enter')
    expect((await onScreen(page, 1)).sourceId).toBe('task-012')
    await expect(page.getByText('1 of 10')).toBeVisible()
    await page.goBack()
    await expect(page.getByRole('searchbox')).toHaveValue('hape "row 12"')
    await button(page, 'Clear').press('Enter')
    await expect(listed(page)).toHaveText(`${SIZE} samples`)
    await expect(page.getByRole('searchbox')).toHaveValue('')
  })

  await test.step('jump and come back', async () => {
    await expect(rows(page).first()).toContainText('task-001')
    await page.keyboard.type('g101\n')
    await expect(focused(page)).toContainText('in row 101?')
    await page.keyboard.type('jjk')
    await expect(focused(page)).toContainText('in row 102?')
    await expect(page).toHaveURL(`${SAMPLES}?row=101`)
    await page.reload()
    await expect(rows(page).getByText('in row 101?')).toBeInViewport()
    await page.keyboard.press('j')
    await page.keyboard.press('End')
    await expect(focused(page)).toContainText(`in row ${SIZE}?`)
    await page.keyboard.press('Enter')
    expect((await onScreen(page, SIZE)).sourceId).toBe(`task-${SIZE}`)
  })

  await test.step('sort a grid, and save it', async () => {
    await page.goto(SAMPLES)
    await button(page, 'Sort by verdict').click()
    await expect(rows(page).first()).toContainText('in row 2?')
    await button(page, 'Descending').click()
    await expect(rows(page).nth(1)).toContainText('in row 11?')
    await rows(page).first().click()
    await onScreen(page, 1)
    await page.keyboard.press('j')
    expect((await onScreen(page, 2)).sourceId).toBe('task-011')
    await page.goBack()
    await expect(rows(page).nth(1)).toContainText('in row 11?')
    await page.keyboard.press('v')
    await expect(page).toHaveURL(`${SAMPLES}?sort=-verdict&layout=grid`)
    await page.keyboard.press('j')
    await page.keyboard.press('ArrowRight')
    await expect(focused(page)).toContainText('in row 11?')
    await page.emulateMedia({ colorScheme: 'dark' })
    await expectAccessible(page)

    await button(page, 'Save this view').press('Enter')
    await page.keyboard.type('<b>Rejects</b> first\n')
    await expect(button(page, 'Save this view')).toBeFocused()
    await page.goto(`${SAMPLES}?state=out`)
    await facet(page, 'Saved views', '<b>Rejects</b> first').click()
    await expect(page).toHaveURL(`${SAMPLES}?sort=-verdict&layout=grid`)
  })
})

test('ticked rows and filters are rejected, undone, exported and re-run', async ({ page }) => {
  await page.goto(`${SAMPLES}?state=in`)
  await expect(listed(page)).toHaveText('117 samples')
  await expect(rows(page).first()).toContainText('task-002')
  await page.keyboard.type('jxjx')
  await expect(listed(page)).toHaveText('2 ticked of 117 samples')
  await button(page, 'Reject…').press('Enter')
  await page.getByRole('dialog').getByLabel('Error type').selectOption('SA')
  await expectAccessible(page)
  await button(page, 'Reject 2 samples').press('Enter')
  await expect(listed(page)).toHaveText('115 samples')
  await expect(rows(page).first()).toContainText('task-004')

  await page.goto('/datasets/shelf')
  await region(page, 'Reviewers’ error types')
    .getByRole('link', { name: 'Symbolic or arithmetic 2' })
    .click()
  await expect(rows(page)).toHaveText([/task-002.*Out/, /task-003.*Out/])
  await button(page, 'Undo').click()
  await expect(page.getByText('Undid 2 verdicts.')).toBeVisible()
  await expect(listed(page)).toHaveText('0 samples')

  await page.goto(`${SAMPLES}?verdict=rejected`)
  await button(page, 'Bad question…').click()
  await button(page, 'Mark 13 samples as bad').click()
  await expect(facet(page, 'Review', 'Reviewed 13')).toBeVisible()
  await button(page, 'Export…').click()
  await button(page, 'Export traces').click()
  await expect(page.getByText('13 rows')).toBeVisible()

  await page.goto(`${SAMPLES}?search=task-130`)
  await button(page, 'Re-run…').click()
  await page.getByLabel('Endpoint').selectOption({ index: 1 })
  await button(page, 'Re-run 1 sample').click()
  await expect(page).toHaveURL(/\/runs\/\d+$/)
  await page.goto(`${SAMPLES}?run=${page.url().split('/').at(-1)}`)
  await expect(rows(page)).toHaveText([/task-130/])
})
