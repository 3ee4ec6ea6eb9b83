import { existsSync } from 'node:fs'
import path from 'node:path'
import { node } from './setup.js'

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
]

/**
 * The browser named by CHROMIUM_PATH, or one on PATH, or Playwright's own if it can be had.
 * @returns {Promise<string | undefined>}
 */
export async function findChromium() {
  const { CHROMIUM_PATH, PATH = '' } = process.env
  if (CHROMIUM_PATH) {
    if (existsSync(CHROMIUM_PATH)) return CHROMIUM_PATH
    throw new Error(`CHROMIUM_PATH names ${CHROMIUM_PATH}, which does not exist.`)
  }
  const onPath = NAMES.flatMap((name) =>
    PATH.split(path.delimiter).map((dir) => path.join(dir, name)),
  )
  const { chromium } = await import('@playwright/test')
  const own = chromium.executablePath()
  const found = [...onPath, own].find((file) => existsSync(file))
  if (found) return found
  node(['node_modules/@playwright/test/cli.js', 'install', '--no-shell', 'chromium'])
  return existsSync(own) ? own : undefined
}
