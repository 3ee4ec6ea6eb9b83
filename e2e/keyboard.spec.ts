import type { Locator, Page } from '@playwright/test'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { expectAccessible } from './accessibility'
import { expect, test } from './app'
import { button, onScreen, region, saveStatus } from './steps'

/** Reaches a control as a keyboard does, which `focus()` would not prove possible. */
async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeEnabled()
  for (let stops = 0; stops < 150; stops++) {
    if (await target.evaluate((element) => element === document.activeElement)) return
    await page.keyboard.press('Tab')
  }
  throw new Error(`Tab never reaches ${target}.`)
}

/** Stands before the practice model. Each call waits for `passes`, and is refused on false. */
async function serveGate(practiceUrl: string) {
  const gate = { passes: Promise.resolve(true) }
  const server = createServer(async (request, response) => {
    const body = await text(request)
    if (!(await gate.passes)) return void response.writeHead(400).end('Refused.')
    const headers = { 'content-type': 'application/json' }
    const reply = await fetch(new URL(request.url!, practiceUrl), { method: 'POST', headers, body })
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type')! })
    response.end(await reply.text())
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  return { gate, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` }
}

test('by keyboard alone: a run is paused and retried, then reviewed and released', async ({
  page,
  app,
  practiceUrl,
}) => {
  await app.cli('example', '--dataset', 'keys', '--count', '2', '--seed', '3')
  const { gate, url } = await serveGate(practiceUrl)
  const link = (name: string) => page.getByRole('link', { name, exact: true })
  const heading = page.getByRole('heading', { level: 1 })
  async function use(target: Locator, keys = '\n') {
    await tabTo(page, target)
    await page.keyboard.type(keys)
  }

  await test.step('add an endpoint', async () => {
    await page.goto('/settings')
    await use(page.getByLabel('Name', { exact: true }), 'Gated')
    await use(page.getByLabel('Base URL'), url)
    await use(page.getByRole('textbox', { name: 'Model' }), 'practice\n')
    await expect(page.getByRole('listitem', { name: 'Gated' })).toBeVisible()
    await expectAccessible(page)
  })

  await test.step('launch, pause, resume and retry', async () => {
    let release
    gate.passes = new Promise((resolve) => (release = resolve))
    await use(link('Datasets'))
    await use(link('keys'))
    await use(link('Set up a verify run'))
    await use(page.getByLabel('Endpoint'), 'Gated')
    await expectAccessible(page)
    await use(button(page, 'Launch run'))
    await use(button(page, 'Pause'))
    await expect(heading).toContainText('Paused')
    release(false)
    await use(button(page, 'Resume'))
    await tabTo(page, button(page, 'Retry failed'))
    await expect(page.getByText('Failed 2')).toBeVisible()
    await expectAccessible(page)
    gate.passes = Promise.resolve(true)
    await page.keyboard.press('Enter')
    await expect(page.getByText('Failed 0')).toBeVisible()
    await expect(heading).toContainText('Done')
  })

  await test.step('review and release', async () => {
    await use(link('Review'))
    for (const position of [1, 2]) {
      await onScreen(page, position)
      await page.keyboard.press('a')
    }
    await expect(saveStatus(page)).toHaveText('Saved')
    await use(link('Releases'))
    await use(page.getByLabel('Include simulated samples'), ' ')
    await expect(region(page, 'Preview')).toContainText('Rows 2')
    await use(button(page, 'Freeze'))
    await expect(heading).toContainText('Release v1')
    await use(page.getByRole('button', { name: /^Export llama-factory/ }).first())
    const saving = page.waitForEvent('download')
    await use(link('Download zip'))
    expect((await saving).suggestedFilename()).toMatch(/\.zip$/)
  })
})
