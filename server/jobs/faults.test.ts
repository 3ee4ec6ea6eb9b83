import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { engineFiles, readAddress } from '@/server/db/embedded/folder'
import { saveEndpoint } from '@/server/services/endpoints'
import { launchRun } from '@/server/services/runs/launch'
import { followRun } from '@/server/services/runs/run-progress'
import { resumeRun, unfinishedRuns } from '@/server/services/runs/runs'
import { spawnCli } from '@/test/cli'
import { soundScript } from '@/test/replies'
import { scriptedEndpoint } from '@/test/scripted-endpoint'
import { addSeeds } from '@/test/seeds'
import { temporaryWorkbench } from '@/test/workbench'
import { startWorker } from './worker'

const endpoint = await scriptedEndpoint()
const wb = await temporaryWorkbench({ baseUrl: endpoint.baseUrl, model: 'scripted' })
const { db, pool, env } = wb
const worker = startWorker(wb)
afterAll(async () => {
  await worker.stop()
  endpoint.close()
  await wb.close()
})

let datasets = 0
let dataset
beforeEach(async () => {
  dataset = `set-${++datasets}`
  Object.assign(endpoint, { script: soundScript(), asked: [] })
  await addSeeds(wb, dataset, 3)
})

const eventually = (check) => vi.waitFor(check, { timeout: 90_000 })
const launch = async (request = {}) =>
  (await launchRun(wb, { dataset, mode: 'verify', endpoint: 'environment', ...request })).id

async function expectEachCallBoughtOnce(id, seeds = 3) {
  const run = await followRun(wb, id, new AbortController().signal)
  expect(run).toMatchObject({ state: 'done', samples: { accepted: seeds, failed: 0 } })
  expect(endpoint.asked).toHaveLength(4 * seeds)
}

/** Starts a run, and waits until its solvers' calls are in flight. They stay so until let go. */
async function withCallsInFlight(start, calls = 6) {
  let letGo
  const gate = new Promise((resolve) => (letGo = resolve))
  const { solver } = endpoint.script
  endpoint.script.solver = () => gate.then(() => solver)
  const started = await start()
  await eventually(() => expect(endpoint.asked).toHaveLength(calls))
  return { started, letGo }
}

async function serve(handle) {
  const server = createServer(handle)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}/v1`
}

test('replies that arrive as the database goes away are saved when it returns', async () => {
  const { started: id, letGo } = await withCallsInFlight(launch)
  const blocker = await pool.connect()
  await blocker.query('BEGIN; LOCK "Step"')
  letGo()
  await eventually(() => expect(pool.totalCount - pool.idleCount).toBeGreaterThanOrEqual(8))
  if (env.databaseUrl) {
    await blocker.query(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity
      WHERE datname = current_database() AND pid <> pg_backend_pid()`)
  } else process.kill(readAddress(env.home).pid, 'SIGKILL')
  blocker.release()
  await expectEachCallBoughtOnce(id)
})

test('a job that goes astray while its run is carried does not stall the run', async () => {
  await addSeeds(wb, dataset, 4)
  const { started: id, letGo } = await withCallsInFlight(() => launch({ concurrency: 1 }), 1)
  // As when the answer to a worker's request for a job is lost.
  const lost = await pool.query(`UPDATE graphile_worker._private_jobs
    SET locked_at = now(), locked_by = 'no one', attempts = 1 WHERE locked_by IS NULL`)
  expect(lost.rowCount).toBeGreaterThan(0)
  letGo()
  await expectEachCallBoughtOnce(id, 4)
})

test('a table that cannot grow is named as a full disk, and waited out', async () => {
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => printed.mockRestore())
  // Each of the six replies is refused more often than any other error would be borne.
  await pool.query(`CREATE SEQUENCE tries;
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF nextval('tries') < 40 THEN RAISE disk_full; END IF; RETURN NEW; END $$;
    CREATE TRIGGER no_room BEFORE INSERT ON "Step" FOR EACH ROW EXECUTE FUNCTION no_room()`)
  await expectEachCallBoughtOnce(await launch())
  expect(printed).toHaveBeenCalledWith(expect.stringContaining("database's disk is full"))
})

// A limit on file size fails writes as a full disk does, and needs no privilege.
const hasPrlimit = spawnSync('prlimit', ['--version']).status === 0
test.runIf(hasPrlimit)('a command rides out a full disk', async () => {
  const own = await temporaryWorkbench({ databaseUrl: undefined })
  const { home } = own.env
  onTestFinished(own.close)
  await addSeeds(own, dataset, 3)
  const variables = { VERIEVOL_HOME: home, OPENAI_BASE_URL: endpoint.baseUrl, VERIEVOL_MODEL: 'm' }
  const { started, letGo } = await withCallsInFlight(() =>
    spawnCli(variables, 'run', 'verify', '--dataset', dataset, '--json'),
  )
  onTestFinished(() => void started.child.kill('SIGKILL'))
  const limit = (pid, size) => spawnSync('prlimit', [`--pid=${pid}`, `--fsize=${size}:`])
  for (const pid of [started.child.pid, readAddress(home).pid]) limit(pid, 4000)
  letGo()
  const failures = () => fs.readFileSync(engineFiles(home).log, 'utf8').trim().split('\n')
  // The engine that was running, and the one that was to replace it.
  await eventually(() => expect(failures().length).toBeGreaterThan(1))
  limit(started.child.pid, 'unlimited')
  expect(await started.ended).toMatchObject({ code: 0, json: { accepted: 3, failed: 0 } })
  expect(endpoint.asked).toHaveLength(12)
})

test('429s, 500s and resets before and amid a reply cost no sample', async () => {
  const soon = { 'retry-after-ms': '1' }
  const troubles = [
    (response) => response.writeHead(429, soon).end(),
    (response) => response.writeHead(500, soon).end('<html>'),
    (response) => response.socket.resetAndDestroy(),
    (response) => response.writeHead(200).write('{"choi', () => response.destroy()),
  ]
  const troubled = new Set()
  const baseUrl = await serve(async (request, response) => {
    const body = await text(request)
    if (!troubled.has(body)) return troubles[troubled.add(body).size % troubles.length](response)
    const reply = await fetch(endpoint.baseUrl, { method: 'POST', body })
    response.writeHead(200, { 'content-type': 'application/json' }).end(await reply.text())
  })
  await saveEndpoint(wb, { name: 'flaky', baseUrl, model: 'm' })
  await expectEachCallBoughtOnce(await launch({ endpoint: 'flaky', retries: 1 }))
})

test.each(['verify', 'calibrate'])(
  'a %s launch that broke off is finished by resume',
  async (mode) => {
    await db.seed.updateMany({ where: { dataset: { name: dataset } }, data: { answer: '42' } })
    const broken = new Proxy(db, {
      get: (_, name) =>
        name === '$transaction' ? () => Promise.reject(new Error('gone')) : db[name],
    })
    const request = { dataset, mode, endpoint: 'environment', limit: 2, maxCalls: 1 }
    await expect(launchRun({ ...wb, db: broken }, request)).rejects.toThrow('gone')
    const [id] = await unfinishedRuns(wb, dataset)
    await Promise.all([resumeRun(wb, id), resumeRun(wb, id)])
    const { samples, tasks } = await followRun(wb, id, new AbortController().signal)
    const queued = Object.values(mode === 'verify' ? samples : tasks.trial).reduce((a, b) => a + b)
    expect(queued).toBe(mode === 'verify' ? 2 : 8)
  },
)
