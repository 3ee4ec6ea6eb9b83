import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { createTRPCClient, httpLink } from '@trpc/client'
import { z } from 'zod'
import { readAddress } from '@/server/db/embedded/folder'
import { packageRoot } from '@/server/package-files'
import type { AppRouter } from '@/server/trpc/router'
import type { Contestant, Own, Place } from './contestant'
import { TRACES_FILE } from './corpus'
import { startServer } from './server'
import { timed } from './timing'

const METHOD = `the embedded engine, with the app running. Import and export are the commands, on the
  traces format with its images, start-up included. Pages, search and facets are the app's tRPC
  calls. A sample opens from the list, and a verdict is the key A; both show the whole review
  screen, and a verdict is saved behind it. Memory is the engine's together with the command's, or with the server's.
  While busy, a page and a verdict are tRPC calls, the verdict up to its being stored; the other work
  is the command's import of the first rows into another dataset, or an evolve run of the simulated
  model in the app's own worker.`

const dataset = 'bench'
/** Enough to keep a run going while it is timed. */
const RUN_SEEDS = 100
const BIN = path.join(packageRoot, 'bin/verievol.js')

export async function startOurs(place: Place): Promise<Contestant> {
  const { folder, port } = place
  const home = path.join(folder, 'home')
  const env = { VERIEVOL_HOME: home, DATABASE_URL: '' }
  let commandPid: number | undefined

  async function verievol(name: string, ...args: string[]): Promise<unknown> {
    const run = promisify(execFile)(process.execPath, [BIN, ...args, '--dataset', name, '--json'], {
      env: { ...process.env, ...env },
    })
    commandPid = run.child.pid
    return JSON.parse((await run.finally(() => (commandPid = undefined))).stdout)
  }
  const counted = async (field: string, ...args: string[]) =>
    z.object({ [field]: z.int() }).parse(await verievol(dataset, ...args))[field]!

  // In an empty data folder the app would first put its example through the pipeline.
  await verievol('example', 'example', '--count', `${RUN_SEEDS}`)
  const command = `"${process.execPath}" "${BIN}" serve --port ${port}`
  let server = await startServer(place, { command, env })
  let engine = readAddress(home)!.pid
  const { url } = server
  const { samples, datasets, review, runs } = createTRPCClient<AppRouter>({
    links: [httpLink({ url: `${url}/api/trpc` })],
  })
  await datasets.list.query()

  async function stop() {
    await server.stop()
    // The engine leaves by itself, once it has no clients.
    while (existsSync(`/proc/${engine}`)) await sleep(50)
  }

  const own: Own = {
    async facets(filter) {
      const { operator } = await samples.facets.query({ dataset, filter })
      return Object.fromEntries(operator.map(({ value, count }) => [value, count]))
    },
    pids: () => [engine, commandPid ?? server.pid],
    async restart() {
      await stop()
      const [started, ms] = await timed(() => startServer(place, { command, env }))
      server = started
      engine = readAddress(home)!.pid
      return ms
    },
    async timeVerdict() {
      const filter = { verdict: 'rejected', reviewed: 'no' } as const
      const { id } = (await samples.page.query({ dataset, filter })).rows[0]!
      const attempt = (await review.sample.query({ dataset, id })).attempt!
      const [, ms] = await timed(() =>
        review.submit.mutate({
          request: { id: randomUUID(), attemptId: attempt.id, decision: 'reject', errorType: null },
          attemptCreatedAt: attempt.createdAt,
        }),
      )
      const [row] = (await samples.page.query({ dataset, filter: { ids: [id] } })).rows
      if (row?.decision !== 'reject') throw new Error(`The list lacks the verdict on sample ${id}.`)
      return ms
    },
    async startImport(part) {
      const name = `import-${randomUUID()}`
      let isGoing = true
      const importing = verievol(name, 'import', part).finally(() => (isGoing = false))
      // Thrown by `end`.
      importing.catch(() => {})
      const hasRows = async () =>
        (await datasets.names.query()).includes(name) &&
        (await datasets.seeds.query({ dataset: name })).rows.length > 0
      while (isGoing && !(await hasRows())) await sleep(20)
      return { isGoing: async () => isGoing, end: () => importing }
    },
    async startRun() {
      const request = { dataset: 'example', endpoint: 'practice', again: true }
      const { id } = await runs.launch.mutate({ ...request, mode: 'evolve' })
      const progress = () => runs.progress.query({ id })
      const isGoing = async () => (await progress()).state === 'running'
      // Until then the tools are still starting.
      while ((await isGoing()) && (await progress()).samples.accepted === 0) await sleep(200)
      return { isGoing, end: () => runs.cancel.mutate({ id }) }
    },
  }

  return {
    version: 'Workbench',
    method: METHOD,
    async load(part) {
      const [rows, ms] = await timed(() => counted('imported', 'import', part))
      return { rows, seconds: ms / 1000 }
    },
    async export() {
      const out = path.join(folder, 'export')
      await verievol(dataset, 'export', '--format', 'traces', '--out', out)
      return path.join(out, TRACES_FILE)
    },
    page: async (filter) =>
      (await samples.page.query({ dataset, filter })).rows.map(({ sourceId }) => sourceId),
    screens: async (page) => ({
      list: `${url}/datasets/${dataset}/samples`,
      close: () => page.goBack(),
      queue: `${url}/datasets/${dataset}/review?verdict=accepted`,
      rule: () => page.keyboard.press('a'),
      question: 'section[aria-label=Question]',
      figure: 'article [role=img][aria-label^="The figure"] canvas',
    }),
    storedVerdicts: () => counted('reviewed', 'stats'),
    own,
    stop,
  }
}
