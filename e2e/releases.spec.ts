import { expectAccessible } from './accessibility'
import { expect, test } from './app'
import { parseLines } from './files'
import { button, countingTasks, download, importTasks, region } from './steps'

test('a release is frozen under a policy, compared with the next and downloaded', async ({
  app,
  page,
}) => {
  const [first, second, third] = countingTasks(3)
  await importTasks(app, 'frozen', [first, second, { ...third, accepted: false }])

  await test.step('freeze', async () => {
    await page.goto('/datasets/frozen')
    await page.getByRole('link', { name: 'Releases' }).click()
    await expect(region(page, 'Preview')).toContainText('Rows 2')
    await expect(region(page, 'Left out')).toContainText('1 Rejected by a gate')
    await button(page, 'Freeze').click()
    await expect(page.getByRole('heading', { name: 'Release v1' })).toBeVisible()
  })
  const before = (await download(page, 'llama-factory')).files

  await test.step('freeze another under a stricter policy', async () => {
    await page.getByRole('link', { name: 'All releases' }).click()
    await expect(page.getByRole('link', { name: 'v1' })).toBeVisible()
    await page.getByLabel('Blocked terms').fill('ROW 2')
    await region(page, 'Freeze a release').getByText('Licences').click()
    await page.getByLabel('Licence unstated').selectOption('Images as pointers')
    await expect(region(page, 'Left out')).toContainText('1 Its text holds a blocked term.')
    await expect(region(page, 'Preview')).toContainText('Pointers 1')
    await expectAccessible(page)
    await page.getByLabel('Name').fill('v1')
    await button(page, 'Freeze').click()
    await expect(page.getByText('There is already a release named')).toBeVisible()
    await page.getByLabel('Name').fill('公开-2')
    await button(page, 'Freeze').click()
  })

  await test.step('compare', async () => {
    await expect(region(page, 'Changes')).toContainText('From v1 to 公开-2: 0 added, 1 removed')
    await expect(page.getByRole('row', { name: /Removed/ })).toContainText('task-2')
    await expectAccessible(page)
  })

  await test.step('download', async () => {
    const { files, report } = await download(page, 'ms-swift')
    expect(report).toContain('pointers.jsonl')
    expect(parseLines(files.get('train.jsonl'))).toMatchObject([{ solution: '11' }])
    expect([...files.keys()].filter((name) => name.startsWith('images/'))).toEqual([])
    expect(String(files.get('README.md'))).toContain('Since v1: 0 added, 1 removed')

    await page.goto('/datasets/frozen/releases/v1')
    expect((await download(page, 'llama-factory')).files).toEqual(before)
    expect(parseLines(before.get('train.jsonl'))).toHaveLength(2)
  })

  await test.step('take the dataset to a spreadsheet', async () => {
    await page.goto('/datasets/frozen')
    await button(page, 'Export csv').click()
    const saving = page.waitForEvent('download')
    await page.getByRole('link', { name: 'Download CSV' }).click()
    expect((await saving).suggestedFilename()).toBe('frozen.csv')
  })
})
