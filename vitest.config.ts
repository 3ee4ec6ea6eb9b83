import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{bench,components,core,scripts,server}/**/*.test.{ts,tsx}'],
    maxWorkers: '100%',
    globalSetup: ['test/bundle-entries.ts'],
    // Tests start real databases and interpreters, which take seconds on a small machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
