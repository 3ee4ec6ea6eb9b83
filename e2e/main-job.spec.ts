import { readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { parquetReadObjects } from 'hyparquet'
import { expect, test } from './app'
import { jsonLines, parseLines, scratchFolder, writeVerifierRun } from './files'
import {
  button,
  countingTasks,
  download,
  onScreen,
  region,
  saveStatus,
  uploadFolder,
} from './steps'

const SEEDS = 14
const KEY = 'sk-never-shown-again'
const NEW_LABEL = '98765'

/** Drawn figures, which the practice model knows, in a table such as a user would bring. */
async function writeSeeds(app) {
  const folder = await scratchFolder(app)
  await app.cli('example', '--dataset', 'drawn', '--count', `${SEEDS}`, '--seed', '7')
  await app.cli('export', '--dataset', 'drawn', '--format', 'seeds', '--out', folder)
  const file = path.join(folder, 'seeds.jsonl')
  const seeds = parseLines(await readFile(file)).map(
    ({ sourceId, images, question, choices, answer }) => ({
      id: sourceId,
      image: images[0],
      question,
      choices,
      answer,
    }),
  )
  await writeFile(file, `${jsonLines(seeds)}{"id": "cut off\n`)
  return { folder, seeds }
}

/** The rows of both splits, in the order of their samples. */
async function rowsIn(files: Map<string, Buffer>) {
  const rows = []
  for (const [name, bytes] of files) {
    if (/^(train|validation)\.jsonl$/.test(name)) rows.push(...parseLines(bytes))
    if (name.endsWith('.parquet'))
      rows.push(...(await parquetReadObjects({ file: new Uint8Array(bytes).buffer })))
  }
  const idOf = (row) => (row.extra_info ?? row).sample_id
  return rows.sort((a, b) => idOf(a) - idOf(b))
}

test('import, run, review and export, all in the browser', async ({ page, app, practiceUrl }) => {
  test.slow()
  const { folder, seeds } = await writeSeeds(app)

  await test.step('import seeds and a verifier run', async () => {
    const report = await uploadFolder(page, folder, 'mine')
    await expect(report).toContainText(`Imported ${SEEDS}Unchanged 0Skipped 1Missing images 0`)
    await expect(report).toContainText(`line ${SEEDS + 1}`)

    const tasks = countingTasks(3).map((task, index) => ({ ...task, accepted: index === 0 }))
    const run = await writeVerifierRun(await scratchFolder(app), tasks)
    await expect(await uploadFolder(page, run, 'released')).toContainText('Imported 3Unchanged 0')
    await expect(await uploadFolder(page, run, 'released')).toContainText('Imported 0Unchanged 3')
  })

  await test.step('add an endpoint and launch against it', async () => {
    await page.getByRole('link', { name: 'mine', exact: true }).click()
    await page.getByRole('link', { name: 'Add an endpoint' }).click()
    await page.getByLabel('Name', { exact: true }).fill('Next door')
    await page.getByLabel('Base URL').fill(practiceUrl)
    await page.getByRole('textbox', { name: 'Model' }).fill('practice')
    await page.getByLabel('API key').fill(KEY)
    await button(page, 'Add endpoint').click()
    const endpoint = page.getByRole('listitem', { name: 'Next door' })
    await endpoint.getByRole('button', { name: 'Test' }).click()
    await expect(endpoint).toContainText('answered in')
    const listed = await (await page.request.get('/api/trpc/endpoints.list')).text()
    expect(listed).toContain('"hasKey":true')
    expect(listed).not.toContain(KEY)

    await page.getByRole('link', { name: 'Runs' }).click()
    await expect(page.getByText(`${SEEDS} seeds are open to evolve.`)).toBeVisible()
    await page.getByLabel('Endpoint').selectOption({ label: 'Next door (simulated)' })
    // So that a seed's id names one accepted sample.
    await page.getByLabel('Candidates').fill('1')
    await button(page, 'Launch run').click()
    await expect(page.getByRole('heading', { level: 1 })).toContainText('Done', {
      timeout: 300_000,
    })
    await expect(region(page, 'Settings')).toContainText(practiceUrl)
  })

  const reviewed = await test.step('review by keyboard', async () => {
    await page.getByRole('link', { name: /^Accepted/ }).click()
    await page.getByRole('link', { name: 'Review these' }).click()
    const accepted = await onScreen(page, 1)
    await page.keyboard.press('a')
    const rejected = await onScreen(page, 2)
    await page.keyboard.type('x2')

    const rerun = await onScreen(page, 3)
    await page.keyboard.type('r1')
    await expect(region(page, 'History').getByText('Attempt 2').locator('..')).toContainText(
      'on screen',
      { timeout: 120_000 },
    )

    let position = 3
    let relabelled
    do {
      await page.keyboard.press('j')
      relabelled = await onScreen(page, ++position)
    } while (!(await region(page, 'Answer').textContent())!.includes('Read as number'))
    await page.keyboard.type(`e${NEW_LABEL}`)
    await page.keyboard.press('Tab')
    await page.keyboard.type(`I counted again. The answer is ${NEW_LABEL}.`)
    await page.keyboard.press('Control+Enter')
    await expect(page.locator('footer')).toContainText(`Relabelled as ${NEW_LABEL}`)
    await expect(saveStatus(page)).toHaveText('Saved')

    await page.goto('/datasets/released/review?verdict=rejected')
    await onScreen(page, 1)
    await expect(region(page, 'Answer')).toContainText('Source says rejected')
    await expect(button(page, 'Harder: absent')).toBeVisible()
    await expect(page.getByRole('list', { name: 'Crops' })).toContainText('Claimed 12')
    await expect(button(page, 'Accept 12 overrides the source')).toBeEnabled()
    await page.keyboard.press('a')
    await onScreen(page, 2)
    await expect(saveStatus(page)).toHaveText('Saved')
    return { accepted, rejected, rerun, relabelled }
  })

  await test.step('export what the reviews allow', async () => {
    const { accepted, rejected, rerun, relabelled } = reviewed
    await page.goto('/datasets/mine')
    await button(page, 'Export verl RL').click()
    await expect(page.getByRole('dialog')).toContainText('0 rows')
    await expect(region(page, 'Left out')).toContainText('simulated')
    await button(page, 'Close').click()
    await page.getByLabel('Include simulated samples').check()

    const seedExport = (await download(page, 'seeds')).files
    const seedRows = parseLines(seedExport.get('seeds.jsonl'))
    expect(seedRows.map((row) => [row.sourceId, row.answer])).toEqual(
      seeds.map((seed) => [seed.id, seed.answer]),
    )
    const firstImage = await readFile(path.join(folder, seeds[0].image))
    expect(seedExport.get(seedRows[0].images[0])!.equals(firstImage)).toBe(true)

    const traces = parseLines((await download(page, 'traces')).files.get('traces.jsonl'))
    const traceOf = ({ sourceId }) =>
      traces.find(
        (row) => row.sourceId === sourceId && row.reviews.length + row.otherAttempts.length,
      )
    expect(traceOf(accepted)).toMatchObject({ state: 'in', reviews: [{ decision: 'accept' }] })
    expect(traceOf(rejected)).toMatchObject({ state: 'out', reviews: [{ errorType: 'RC' }] })
    expect(traceOf(relabelled)).toMatchObject({ state: 'in', label: NEW_LABEL })
    expect(traceOf(rerun)).toMatchObject({ attempt: 2, otherAttempts: [{ attempt: 1 }] })
    const inIds = traces.filter(({ state }) => state === 'in').map(({ sourceId }) => sourceId)

    const verl = await download(page, 'verl')
    expect(verl.report).toContain('1 Rejected by a reviewer.')
    const prompts = await rowsIn(verl.files)
    const labels = new Map(
      prompts.map((r) => [r.extra_info.sample_id, r.reward_model.ground_truth]),
    )
    expect(prompts.map((row) => row.extra_info.source_id)).toEqual(inIds)
    expect(labels.get(relabelled.id)).toBe(NEW_LABEL)
    expect([labels.has(accepted.id), labels.has(rejected.id)]).toEqual([true, false])

    const chats = await rowsIn((await download(page, 'llama-factory')).files)
    expect(chats.map((row) => row.source_id)).toEqual(inIds)
    const reply = chats.find((row) => row.sample_id === relabelled.id).messages[1].content
    expect(reply).toContain('I counted again.')
    expect(reply).toContain(`\\boxed{${NEW_LABEL}}`)

    await page.goto('/datasets/released')
    const overridden = await rowsIn((await download(page, 'verl')).files)
    expect(
      overridden.map(({ extra_info }) => [extra_info.source_id, extra_info.overridden]),
    ).toEqual([
      ['task-1', false],
      ['task-2', true],
    ])
  })
})
