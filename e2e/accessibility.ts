import { expect, type Page } from '@playwright/test'
import axe from 'axe-core'

/** Fails on any serious or critical violation that axe finds on the page as it is now. */
export async function expectAccessible(page: Page) {
  // Evaluated, since the page's content security policy refuses a script tag.
  await page.evaluate(axe.source)
  const { violations } = await page.evaluate(() =>
    (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ['violations'] }),
  )
  const found = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)}\n${failureSummary}`),
    )
  expect(found).toEqual([])
}
