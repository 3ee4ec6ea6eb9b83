import path from 'node:path'
import { inspect } from 'node:util'
import { afterAll, beforeEach, expect, test, vi } from 'vitest'
import { log } from '@/server/log'
import { backUp } from '@/server/services/backup/backup'
import { connectionTo } from '@/server/services/endpoints'
import { exportDataset, exportFormats } from '@/server/services/export/export'
import { unpackTrace } from '@/server/services/traces'
import { carry } from '@/test/practice-data'
import { solved, soundScript } from '@/test/replies'
import { raw, scriptedEndpoint } from '@/test/scripted-endpoint'
import { addSeeds } from '@/test/seeds'
import { serveSite } from '@/test/site'
import { temporaryWorkbench } from '@/test/workbench'
import { textOfFolder, textOfZip } from '@/test/zip-text'

const KEYS = { environment: 'sk-canary-of-the-environment', saved: 'sk-canary-that-was-saved' }
const [endpoint, elsewhere] = [await scriptedEndpoint(), await scriptedEndpoint()]
const { baseUrl } = endpoint
const wb = await temporaryWorkbench({ baseUrl, model: 'scripted', apiKey: KEYS.environment })
const site = await serveSite(wb, { accounts: false })
const browser = site.browser()
const save = (name, more) => browser.mutate('endpoints.save', { name, model: 'scripted', ...more })
const { data: saved } = await save('saved', { baseUrl, apiKey: KEYS.saved })
afterAll(() => (site.close(), endpoint.close(), elsewhere.close(), wb.close()))
beforeEach(() => void (endpoint.asked = []))

test('a key that the endpoint echoes reaches no browser, trace, log, export or backup', async () => {
  const loggers = [log, console].flatMap((logger) =>
    ['info', 'warn', 'error'].map((level) => vi.spyOn(logger, level).mockImplementation(() => {})),
  )
  const echo = ({ headers }) => `You sent ${headers.authorization}`
  const replying = (ask, message) => raw(200, { model: echo(ask), choices: [{ message }] })
  endpoint.script = {
    ...soundScript(),
    other: (ask) => raw(401, { error: { message: echo(ask) } }),
    solver(ask) {
      if (ask.text.includes('Figure 2')) return raw(400, { error: { message: echo(ask) } })
      if (ask.text.includes('Figure 3')) return raw(500, echo(ask))
      const content = JSON.stringify({ ...solved(), reasoning: echo(ask) })
      return replying(ask, { content, reasoning: echo(ask) })
    },
  }

  const seen = { browser: [], exports: [] }
  const see = (answer) => (
    expect(answer.status, answer.text).toBe(200),
    seen.browser.push(answer.text),
    answer.data
  )
  for (const dataset of Object.keys(KEYS)) {
    await addSeeds(wb, dataset, 3)
    see(await browser.mutate('endpoints.test', { id: dataset }))
    const launch = { dataset, mode: 'verify', endpoint: dataset, retries: 0 }
    const { id } = see(await browser.mutate('runs.launch', launch))
    expect(await carry(wb, id)).toMatchObject({ samples: { accepted: 1, failed: 2 } })
    see(await browser.query('runs.progress', { id }))
    for (const attempt of await wb.db.attempt.findMany({ where: { runId: id } })) {
      see(await browser.query('review.sample', { dataset, id: attempt.sampleId }))
      see(await browser.query('review.trace', { attemptId: attempt.id }))
    }
    for (const { name: format } of exportFormats.filter(({ trainer }) => !trainer)) {
      const out = path.join(wb.env.home, 'exported', dataset, format)
      await exportDataset(wb, { dataset, format, out })
      seen.exports.push(await textOfFolder(out))
    }
  }
  see(await browser.query('endpoints.list'))
  const file = path.join(wb.env.home, 'backup.zip')
  await backUp(wb, file)

  const sent = new Set(endpoint.asked.map(({ headers }) => headers.authorization))
  expect([...sent]).toEqual(Object.values(KEYS).map((key) => `Bearer ${key}`))
  const traces = (await wb.db.trace.findMany()).map(({ body }) => unpackTrace(body))
  for (const [where, found] of Object.entries({ ...seen, traces, backup: await textOfZip(file) })) {
    const text = JSON.stringify(found)
    expect(text.includes('You sent Bearer [key]'), `the echo in ${where}`).toBe(true)
    expect(/.{0,80}sk-canary/.exec(text)?.[0], where).toBeUndefined()
  }
  const lines = loggers.map(({ mock }) => mock.calls)
  expect(inspect(lines, { depth: null })).not.toContain('sk-canary')
})

test('a key goes to no changed address', async () => {
  const moved = { baseUrl: elsewhere.baseUrl }
  await save('keyless', moved)
  expect(await connectionTo(wb, { source: 'environment', ...moved })).toEqual(moved)
  expect(await connectionTo(wb, { source: 'saved', id: saved.id, ...moved })).toEqual(moved)
})

test.each([
  ['another server', `${elsewhere.baseUrl}/chat/completions`],
  ['another path', '/other/chat/completions'],
])('a redirect to %s is not followed', async (_, location) => {
  endpoint.script = { other: raw(307, {}, { location }) }
  const { data } = await browser.mutate('endpoints.test', saved)
  expect(data).toEqual({ ok: false, message: expect.stringMatching(/redirect/) })
  expect([endpoint.asked.length, elsewhere.asked.length]).toEqual([1, 0])
})
