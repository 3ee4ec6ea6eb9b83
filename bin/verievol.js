#!/usr/bin/env node
import { existsSync } from 'node:fs'

const cli = new URL('../dist/cli.js', import.meta.url)
if (existsSync(cli)) {
  await import(cli.href)
} else {
  console.error('verievol is not built yet. Run `npm start` or `npm test` in its folder once.')
  process.exitCode = 1
}
