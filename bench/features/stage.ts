import { execFile } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { createTRPCClient, httpBatchStreamLink } from '@trpc/client'
import { z } from 'zod'
import { readAddress } from '@/server/db/embedded/folder'
import { packageRoot } from '@/server/package-files'
import type { AppRouter } from '@/server/trpc/router'
import { startOurs } from '../workbench/ours'
import { startServer } from '../workbench/server'
import { drawnSeeds, photograph, writeSamples } from './inputs'
import { childrenOf, metered, type Figure } from './meter'

export interface Feature {
  name: string
  via: 'command line' | 'tRPC' | 'browser' | 'reward server' | 'tool call'
  simulated?: boolean
  /** Sets up, times the work alone, and throws if its result is wrong. */
  measure(stage: Stage): Promise<Figure>
}

/** Where `startOurs` keeps the samples. */
export const dataset = 'bench'

const BIN = path.join(packageRoot, 'bin/verievol.js')
const REPEATS = 10

/** Made when a feature first asks, so that any feature can run alone. */
function lazy<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined
  return () => (made ??= make())
}

export const countIn = (printed: unknown, field: string): number =>
  z.object({ [field]: z.int() }).parse(printed)[field]!

export type Stage = ReturnType<typeof openStage>

/** A data folder with the app on it, and inputs of one size. */
export function openStage(plan: { folder: string; rows: number; port: number; seed: number }) {
  const { folder, rows, port, seed } = plan
  mkdirSync(folder)
  const [home, corpus] = [path.join(folder, 'home'), path.join(folder, 'corpus')]
  const url = `http://127.0.0.1:${port}`
  const envFor = (home: string) => ({ VERIEVOL_HOME: home, DATABASE_URL: '' })
  const engineOf = (home: string) => [readAddress(home)?.pid ?? []].flat()
  const servers: { stop(): Promise<void> }[] = []

  async function command(args: string[], { stdin = '', at = home } = {}): Promise<unknown> {
    const run = promisify(execFile)(process.execPath, [BIN, ...args, '--json'], {
      env: { ...process.env, ...envFor(at) },
      maxBuffer: 2 ** 30,
    })
    run.child.stdin!.end(stdin)
    return JSON.parse((await run).stdout)
  }

  const serve = (subcommand: string, offset: number) =>
    startServer(
      { folder, corpus, port: port + offset },
      {
        command: `"${process.execPath}" "${BIN}" ${subcommand} --port ${port + offset}`,
        env: envFor(home),
      },
    )

  /** Watches the processes that this work starts, and the engine of a data folder. */
  function timeStarted<T>(job: number, work: () => Promise<T>, at = home) {
    const idle = childrenOf(process.pid)
    const started = () => childrenOf(process.pid).filter((pid) => !idle.includes(pid))
    return metered(() => [...started(), ...engineOf(at)], job, work)
  }

  const firstStart = lazy(async () => {
    const [app, figure] = await timeStarted(1, () => startOurs({ folder, port, corpus }))
    servers.push(app)
    return { app, figure }
  })
  const app = async () => (await firstStart()).app

  async function timeApp<T>(job: number, work: () => Promise<T>) {
    const pids = (await app()).own!.pids()
    return metered(() => pids, job, work)
  }

  async function timeCommand(
    job: number,
    args: string[],
    options?: { stdin?: string; at?: string },
  ) {
    // The app keeps the engine running, as it does for most users.
    if (!options) await app()
    return timeStarted(job, () => command(args, options), options?.at)
  }

  const api = createTRPCClient<AppRouter>({
    links: [httpBatchStreamLink({ url: `${url}/api/trpc` })],
  })
  const photo = lazy(() => photograph(seed))
  const samples = lazy(async () => {
    const written = await writeSamples(corpus, rows, seed, await photo())
    const [printed, figure] = await timeCommand(rows, ['import', corpus, '--dataset', dataset])
    return { written, printed, figure }
  })

  return {
    ...plan,
    url,
    corpus,
    api,
    app,
    firstStart,
    command,
    serve,
    timeStarted,
    timeApp,
    timeCommand,
    photo,
    drawn: lazy(() => drawnSeeds(seed)),
    samples,
    /** The mean of several calls, each with its check, after one to warm up. */
    async timeCalls(call: (round: number) => Promise<unknown>): Promise<Figure> {
      await call(0)
      const [, { ms, cpuMs = 0, megabytes }] = await timeApp(1, async () => {
        for (let round = 1; round <= REPEATS; round++) await call(round)
      })
      return { job: 1, ms: ms / REPEATS, cpuMs: cpuMs / REPEATS, megabytes }
    },
    /** The name of an endpoint that serves the simulated model. */
    endpoint: lazy(async () => {
      const model = await serve('practice-model', 2)
      servers.push(model)
      await app()
      await api.endpoints.save.mutate({
        name: 'drawn',
        baseUrl: `${model.url}/v1`,
        model: 'practice',
      })
      return 'drawn'
    }),
    async close() {
      for (const server of servers.reverse()) await server.stop()
    },
  }
}
