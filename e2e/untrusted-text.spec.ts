import { expect, test } from './app'
import { button, importTasks, onScreen, region } from './steps'

const MARKUP = '<img src="/planted" onerror="document.title=1"><script>document.title=1</script>'
const AS_SOURCE = [
  MARKUP,
  '$5 and $10',
  '$\\frac{1}{$',
  '$\\href{/planted}{link}$',
  '$\\includegraphics{/planted}$',
  '[link](/planted)',
  '求阴影部分的面积。',
]

test('text from a dataset or a model stays text on every screen', async ({ page, app }) => {
  const question = `Is $x^2 = 50% + y$? ${AS_SOURCE.join(' then ')}`
  const task = { id: 'odd', question, answer: '<b>bold</b>', reasoning: MARKUP, accepted: true }
  await importTasks(app, '数据', [task])
  const requested: string[] = []
  page.on('request', (request) => requested.push(request.url()))
  const planted = page.locator('body').locator('[href*=planted], [src*=planted], b:text-is("bold")')

  await page.goto('/datasets/数据')
  await expect(region(page, 'Seeds')).toContainText(MARKUP)
  await expect(planted).toHaveCount(0)
  await page.getByRole('link', { name: 'Samples', exact: true }).click()
  await expect(page.getByRole('list', { name: 'Samples' })).toContainText(MARKUP)
  await expect(planted).toHaveCount(0)

  await page.getByRole('link', { name: 'Review these' }).click()
  await onScreen(page, 1)
  const shown = region(page, 'Question')
  for (const text of AS_SOURCE) await expect(shown).toContainText(text)
  await expect(shown.locator('.katex-html')).toHaveText(['x2=50%+y'])
  await expect(region(page, 'Answer')).toContainText('<b>bold</b>')
  await expect(region(page, 'Solvers')).toContainText(MARKUP)
  await page.keyboard.press('m')
  await expect(shown).toContainText(question)

  await page.keyboard.press('t')
  await button(page, 'Unfold all').click()
  await expect(page.getByRole('dialog')).toContainText(MARKUP)
  await expect(planted).toHaveCount(0)
  expect(requested.filter((url) => url.includes('planted'))).toEqual([])
})
