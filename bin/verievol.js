#!/usr/bin/env node
import { existsSync } from 'node:fs'

const cli = new URL('../dist/cli.js', import.meta.url)
if (existsSync(cli)) {
  await import(cli.href)
} else {
  console.error(
    'verievol is not built yet. In a clone, run `npm start` or `npm test` once. From a git URL, install it without --ignore-scripts.',
  )
  process.exitCode = 1
}
