import { test as base } from '@playwright/test'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { runCli, serveCli } from '../test/cli'

interface App {
  url: string
  home: string
  /** Runs a command on the app's data folder with `--json`, and returns what it printed. */
  cli(...args: string[]): Promise<Record<string, unknown>>
}

/** One app for all the tests of a worker, from its very first start. */
export const test = base.extend<object, { app: App; practiceUrl: string }>({
  app: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads fixtures from this pattern
    async ({}, use) => {
      const home = await mkdtemp(path.join(tmpdir(), 'verievol-e2e-'))
      const env = { VERIEVOL_HOME: home }
      const { url, stop } = await serveCli(env, 'serve')
      async function cli(...args: string[]) {
        const result = await runCli(env, ...args, '--json')
        if (result.code !== 0) throw new Error(`verievol ${args.join(' ')}: ${result.stderr}`)
        return result.json
      }
      await use({ url, home, cli })
      await stop()
      await rm(home, { recursive: true, force: true })
    },
    { scope: 'worker', timeout: 300_000 },
  ],
  practiceUrl: [
    // eslint-disable-next-line no-empty-pattern -- as above
    async ({}, use) => {
      const { url, stop } = await serveCli({}, 'practice-model')
      await use(url)
      await stop()
    },
    { scope: 'worker', timeout: 60_000 },
  ],
  baseURL: ({ app }, use) => use(app.url),
})

export { expect } from '@playwright/test'
