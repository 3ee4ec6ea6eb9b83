import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'e2e',
  // Each worker serves an app of its own, with a database and interpreters.
  workers: 1,
  // A project of its own gives the first start a data folder that no other test has used.
  projects: [
    { name: 'first start', testMatch: 'first-start.spec.ts' },
    { name: 'app', testIgnore: 'first-start.spec.ts' },
  ],
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: process.env.CHROMIUM_PATH, args: ['--disable-quic'] },
  },
})
