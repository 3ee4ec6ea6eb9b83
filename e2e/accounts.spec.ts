import { expect, test, type Page } from '@playwright/test'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { runCli, serveCli } from '../test/cli'
import { expectAccessible } from './accessibility'
import { scratchFolder, writeVerifierRun } from './files'
import { button, countingTasks, onScreen, region, saveStatus } from './steps'

const PASSWORD = 'correct horse battery'
const REVIEW = '/datasets/team/review'

let home, app
test.beforeAll(async () => {
  home = await mkdtemp(path.join(tmpdir(), 'verievol-e2e-'))
  // With a dataset in place, the first start runs no example.
  const folder = await writeVerifierRun(await scratchFolder({ home }), countingTasks(4))
  await runCli({ VERIEVOL_HOME: home }, 'import', folder, '--dataset', 'team')
  app = await serveCli({ VERIEVOL_HOME: home }, 'serve', '--accounts')
})
test.afterAll(async () => {
  await app.stop()
  await rm(home, { recursive: true, force: true })
})

async function choosePassword(page: Page) {
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD)
  await page.getByLabel('Password again').fill(PASSWORD)
  await button(page, 'Set password and sign in').click()
  await expect(page.getByTitle('Your account')).toBeVisible()
}

async function signIn(page: Page, name: string, password = PASSWORD) {
  await expect(button(page, 'Sign in')).toBeEnabled()
  await page.getByLabel('Name').fill(name)
  await page.getByLabel('Password').fill(password)
  await button(page, 'Sign in').click()
}

async function signOut(page: Page) {
  await page.getByTitle('Your account').click()
  await page.getByRole('menuitem', { name: 'Sign out' }).click()
  await expect(page).toHaveURL(/sign-in/)
}

test('the first admin invites a reviewer, who rules, and a viewer, who cannot', async ({
  page: admin,
  browser,
}) => {
  const page = await browser.newPage({ baseURL: app.url })
  // As over plain HTTP on a local network.
  await page.addInitScript(() => delete Crypto.prototype.randomUUID)
  const ask = async (procedure, input) => {
    const params = { input: JSON.stringify({ dataset: 'team', ...input }) }
    return (await (await admin.request.get(`${app.url}/api/trpc/${procedure}`, { params })).json())
      .result.data
  }
  const reviewersOf = async ({ id }) =>
    (await ask('review.sample', { id })).reviews.map(({ reviewer }) => reviewer)
  const links = {}

  await test.step('the first admin joins by the link from the console, and invites', async () => {
    await admin.goto(app.setupLink)
    await admin.getByLabel('Name').fill('lead')
    await expectAccessible(admin)
    await choosePassword(admin)
    await admin.goto(`${app.url}/settings`)
    for (const [name, role] of [
      ['checker', 'reviewer'],
      ['guest', 'viewer'],
    ]) {
      await expect(button(admin, 'Invite')).toBeEnabled()
      await admin.getByLabel('New person’s name').fill(name)
      await admin.getByLabel('Role', { exact: true }).selectOption(role)
      await button(admin, 'Invite').click()
      links[name] = await admin.getByLabel('Link', { exact: true }).inputValue()
      await button(admin, 'Close').click()
    }
    await admin.getByLabel('Role of lead').selectOption('viewer')
    await expect(region(admin, 'People')).toContainText('lead is the last admin.')
    await expectAccessible(admin)
  })

  await test.step('the reviewer joins, signs in and rules', async () => {
    await page.goto(links.checker)
    await choosePassword(page)
    await signOut(page)
    await page.goto(REVIEW)
    await signIn(page, 'checker', 'not the password')
    await expect(page.getByText('The name or the password is wrong.')).toBeVisible()
    await expectAccessible(page)
    await signIn(page, 'checker')
    const sample = await onScreen(page, 1)
    await page.keyboard.press('a')
    await expect.poll(() => reviewersOf(sample)).toEqual(['checker'])
  })

  let waiting
  await test.step('a verdict that outlives its session is not the next person’s', async () => {
    waiting = await onScreen(page, 2)
    await page.route('**/api/trpc/review.submit*', (route) => route.abort())
    await page.keyboard.press('a')
    await expect(saveStatus(page)).toContainText('1 pending')
    await page.context().clearCookies()
    await page.unrouteAll()
    await expect(page.getByRole('dialog', { name: 'Sign in again' })).toBeVisible()
    await expectAccessible(page)
    await page.goto(links.guest)
    await choosePassword(page)
    await expect(page.getByTitle('Your account')).toContainText('Others’ verdicts wait')
  })

  await test.step('the viewer reads, and is refused the rest', async () => {
    await page.goto(`${REVIEW}?sample=${waiting.id}`)
    await expect(page.getByRole('article', { name: `Sample ${waiting.id}` })).toBeVisible()
    await page.keyboard.press('a')
    await expect(page.getByText('As a viewer you give no verdicts')).toBeVisible()
    await page.goto('/datasets')
    await expect(page.getByText('Only an admin can do this')).toBeVisible()
    await page.goto('/settings')
    await expect(region(page, 'Your API tokens')).toBeVisible()
    await expect(region(page, 'People').or(region(page, 'Add an endpoint'))).toHaveCount(0)
    expect(await reviewersOf(waiting)).toEqual([])
  })

  await test.step('the reviewer returns by a link from the console, and it is saved', async () => {
    const env = { VERIEVOL_HOME: home, VERIEVOL_URL: app.url }
    await page.goto((await runCli(env, 'account', 'reset', 'checker', '--json')).json.link)
    await choosePassword(page)
    await expect.poll(() => reviewersOf(waiting)).toEqual(['checker'])
  })
})
