import { setTimeout as sleep } from 'node:timers/promises'
import { chromium, type Page, type Request } from '@playwright/test'
import { findChromium } from '@/scripts/chromium'
import type { Contestant, Screens } from './contestant'
import { OPENING } from './prose'

/** Of each, the first is a warm-up. */
const OPENED = 6
const VERDICTS = 12
const PATIENCE_MS = 120_000
/** Label Studio's server would fetch its tips from the internet, and MLflow's look for assistants. */
const BLOCKED = ['*/heidi-tips*', '*/mlflow/assistant/*', '*/mlflow/ui-telemetry*']

const openingOf = (text: string) => OPENING.exec(text)?.[0]

/** Gives a reviewer's pause: half a second with no request open, so that all prefetching is done. */
function watchRequests(page: Page): () => Promise<void> {
  const open = new Set<Request>()
  let lastEnd = 0
  const end = (request: Request) => (open.delete(request), (lastEnd = performance.now()))
  page.on('request', (request) => open.add(request))
  page.on('requestfinished', end).on('requestfailed', end)
  // Those of a page that was left may never end.
  page.on('domcontentloaded', () => open.clear())
  return async () => {
    const giveUp = performance.now() + 15_000
    const isBusy = () => open.size > 0 || performance.now() - lastEnd < 500
    await sleep(500)
    while (isBusy() && performance.now() < giveUp) await sleep(50)
  }
}

/** From a key or a press of the mouse to the end of the frame that shows another sample. */
async function timeToPaint(page: Page, { question, figure }: Screens, act: () => Promise<unknown>) {
  // Runs in the page, on its clock. The handle keeps the promise from being awaited here.
  const watch = await page.evaluateHandle(
    ({ question, figure, opening, patience }) => {
      // Only what can be seen counts: a page may hold samples that it has drawn ahead.
      // In an array, since tsx wraps a named function in a helper that the page lacks.
      const [visible] = [
        (selector: string) =>
          [...document.querySelectorAll(selector)].find((element) =>
            element.checkVisibility({ visibilityProperty: true }),
          ),
      ]
      const before = visible(question)?.textContent.match(opening)?.[0]
      const listening = new AbortController()
      let started = NaN
      for (const type of ['keydown', 'pointerdown'])
        addEventListener(type, ({ timeStamp }) => (started = timeStamp), {
          capture: true,
          signal: listening.signal,
        })
      const painted = (async () => {
        for (const end = performance.now() + patience; performance.now() < end;) {
          await new Promise(requestAnimationFrame)
          const shown = visible(question)?.textContent.match(opening)?.[0]
          const picture = visible(figure ?? question)
          const isLoading = picture instanceof HTMLImageElement && picture.naturalWidth === 0
          if (!shown || shown === before || !picture || isLoading) continue
          // A task that is queued in a frame's callback runs once the frame is painted.
          await scheduler.postTask(() => {}, { priority: 'user-blocking' })
          listening.abort()
          return { shown, ms: performance.now() - started }
        }
        throw new Error('No other sample came on screen.')
      })()
      return { painted }
    },
    { question, figure, opening: OPENING, patience: PATIENCE_MS },
  )
  await act()
  return watch.evaluate(({ painted }) => painted)
}

/** The times, in ms, to open samples from a list and to get from a verdict to the next sample. */
export async function timeReview(contestant: Contestant) {
  const browser = await chromium.launch({
    executablePath: await findChromium(),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  })
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
    page.setDefaultTimeout(PATIENCE_MS)
    // Playwright's own routing would switch the browser's cache off.
    const devTools = await page.context().newCDPSession(page)
    await devTools.send('Network.enable')
    await devTools.send('Network.setBlockedURLs', { urls: BLOCKED })
    const pause = watchRequests(page)
    const screens = await contestant.screens(page)

    const open: number[] = []
    await page.goto(screens.list)
    // Upwards, since opening a sample may prefetch those after it.
    for (let index = OPENED - 1; index >= 0; index--) {
      const row = page.getByText(OPENING).filter({ visible: true }).nth(index)
      // A list may fill in any order.
      await row.waitFor().then(pause)
      const asked = openingOf(await row.innerText())
      const { shown, ms } = await timeToPaint(page, screens, () => row.click())
      if (shown !== asked) throw new Error(`A click on "${asked}" opened "${shown}".`)
      open.push(ms)
      await pause()
      await screens.close?.()
    }

    const next: number[] = []
    await page.goto(screens.queue)
    await page.locator(screens.question).filter({ visible: true }).first().waitFor()
    while (next.length < VERDICTS) {
      await pause()
      if (screens.choose) await screens.choose().then(pause)
      next.push((await timeToPaint(page, screens, screens.rule)).ms)
    }
    await pause()
    const stored = await contestant.storedVerdicts()
    if (stored !== VERDICTS) throw new Error(`Of ${VERDICTS} verdicts, ${stored} were stored.`)
    return { open: open.slice(1), next: next.slice(1) }
  } finally {
    await browser.close()
  }
}
