import { findChromium } from './chromium.js'
import { node, prepareAll } from './setup.js'

prepareAll()
const unit = node(['node_modules/vitest/vitest.mjs', 'run'])

const chromium = await findChromium()
if (!chromium) {
  console.error(
    '\nThe browser tests did not run: no Chromium was found, and none could be downloaded.\nPut one on PATH, or name it in CHROMIUM_PATH.',
  )
}
const browser = chromium
  ? node(['node_modules/@playwright/test/cli.js', 'test'], { CHROMIUM_PATH: chromium })
  : Number(Boolean(process.env.CI))
process.exitCode = unit || browser
