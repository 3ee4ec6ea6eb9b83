import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { createTRPCClient, httpLink } from '@trpc/client'
import { z } from 'zod'
import { readAddress } from '@/server/db/embedded/folder'
import { packageRoot } from '@/server/package-files'
import type { AppRouter } from '@/server/trpc/router'
import type { Contestant, Place } from './contestant'
import { TRACES_FILE } from './corpus'
import { startServer } from './server'

const METHOD = `the embedded engine, with the app running. Import and export are the commands, on the
  traces format with its images, start-up included. Pages, search and facets are the app's tRPC
  calls. A sample opens from the list, and a verdict is the key A; both show the whole review
  screen, and a verdict is saved behind it. Memory is the engine's together with the command's, or with the server's.`

const dataset = 'bench'
const BIN = path.join(packageRoot, 'bin/verievol.js')

export async function startOurs(place: Place): Promise<Contestant> {
  const { folder, port, corpus } = place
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
  await verievol('example', 'example', '--count', '1')
  const command = `"${process.execPath}" "${BIN}" serve --port ${port}`
  const { url, pid, stop } = await startServer(place, { command, env })
  const { samples, datasets } = createTRPCClient<AppRouter>({
    links: [httpLink({ url: `${url}/api/trpc` })],
  })
  await datasets.list.query()
  const engine = readAddress(home)!.pid

  return {
    version: 'Workbench',
    method: METHOD,
    async load() {
      const started = performance.now()
      const rows = await counted('imported', 'import', corpus)
      return { rows, seconds: (performance.now() - started) / 1000 }
    },
    async exportAll() {
      const out = path.join(folder, 'export')
      await verievol(dataset, 'export', '--format', 'traces', '--out', out)
      return path.join(out, TRACES_FILE)
    },
    page: async (filter) =>
      (await samples.page.query({ dataset, filter })).rows.map(({ sourceId }) => sourceId),
    async facets(filter) {
      const { operator } = await samples.facets.query({ dataset, filter })
      return Object.fromEntries(operator.map(({ value, count }) => [value, count]))
    },
    screens: async (page) => ({
      list: `${url}/datasets/${dataset}/samples`,
      close: () => page.goBack(),
      queue: `${url}/datasets/${dataset}/review?verdict=accepted`,
      rule: () => page.keyboard.press('a'),
      question: 'section[aria-label=Question]',
      figure: 'article [role=img][aria-label^="The figure"] canvas',
    }),
    storedVerdicts: () => counted('reviewed', 'stats'),
    pids: () => [engine, commandPid ?? pid],
    async stop() {
      await stop()
      // The engine leaves by itself, once it has no clients.
      while (existsSync(`/proc/${engine}`)) await sleep(50)
    },
  }
}
