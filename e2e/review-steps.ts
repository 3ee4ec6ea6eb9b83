import type { Page } from '@playwright/test'
import { countingTasks, importTasks } from './steps'

/** Asks one of the app's queries, as the page's reviewer. */
export async function ask(page: Page, procedure: string, input: object) {
  const params = { input: JSON.stringify(input) }
  return (await (await page.request.get(`/api/trpc/${procedure}`, { params })).json()).result.data
}

let imports = 0
let unused: number[] = []

/** A queue of three samples of its own. They share one import, since a command is slow to start. */
export async function smallQueue(page: Page, app) {
  if (!unused.length) {
    const tasks = countingTasks(24).map((task) => ({ ...task, answer: '11' }))
    await importTasks(app, `verdicts-${++imports}`, tasks)
    unused = (await ask(page, 'review.queue', { dataset: `verdicts-${imports}`, filter: {} })).ids
  }
  const dataset = `verdicts-${imports}`
  const ids = unused.splice(0, 3)
  const reviews = () =>
    Promise.all(ids.map(async (id) => (await ask(page, 'review.sample', { dataset, id })).reviews))
  return {
    address: `/datasets/${dataset}/review?ids=${ids}`,
    reviews,
    /** Each sample's stored decisions, oldest first. */
    stored: async () => (await reviews()).map((all) => all.map(({ decision }) => decision)),
  }
}
