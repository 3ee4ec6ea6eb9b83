import type { Page } from '@playwright/test'
import { expect } from './app'
import { scratchFolder, unzip, writeVerifierRun, type Task } from './files'

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true })

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })

export const saveStatus = (page: Page) => page.getByRole('status', { name: 'Verdicts' })

/** Waits until the sample at this place in the queue takes verdicts, and says which it is. */
export async function onScreen(page: Page, position: number) {
  await expect(page.getByText(new RegExp(`^${position} of \\d+$`))).toBeVisible()
  await expect(button(page, 'Reject')).toBeEnabled()
  const caption = await page.getByText(/^Sample \d+ · seed /).innerText()
  const [, id, sourceId] = /^Sample (\d+) · seed (.+)$/.exec(caption)!
  return { id: Number(id), sourceId }
}

export async function uploadFolder(page: Page, folder: string, dataset: string) {
  await page.goto('/datasets')
  // The list loads once the page's script is running.
  await expect(page.getByRole('table')).toBeVisible()
  const chooser = page.waitForEvent('filechooser')
  await button(page, 'Choose a folder').click()
  await (await chooser).setFiles(folder)
  await page.getByLabel('Dataset name').fill(dataset)
  await button(page, 'Import').click()
  return region(page, 'Import report')
}

/**
 * Exports from the page that is open, and gives the report's text and the zip's files. A format
 * such as `verl` means its default stage, and `verl SFT` the other.
 */
export async function download(page: Page, format: string) {
  await page
    .getByRole('button', { name: new RegExp(`^Export ${format}( |$)`) })
    .last()
    .click()
  const saving = page.waitForEvent('download')
  await page.getByRole('link', { name: 'Download zip' }).click()
  const files = await unzip(await (await saving).path())
  const report = await page.getByRole('dialog').textContent()
  await button(page, 'Close').click()
  return { files, report }
}

export const countingTasks = (count: number): Task[] =>
  Array.from({ length: count }, (_, index) => ({
    id: `task-${index + 1}`,
    question: `How many shapes are in row ${index + 1}?`,
    answer: `${index + 11}`,
    accepted: true,
  }))

export async function importTasks(app, dataset: string, tasks: Task[]) {
  const folder = await writeVerifierRun(await scratchFolder(app), tasks)
  await app.cli('import', folder, '--dataset', dataset)
}
