import { Logger, run } from 'graphile-worker'
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import net from 'node:net'
import pg from 'pg'
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { temporaryDatabase, temporaryHome } from '@/test/database'
import { engineFiles } from './folder'
import { createGateway } from './gateway'
import { openPostgres } from './postgres'

let database
let pool
beforeAll(async () => {
  database = await temporaryDatabase()
  pool = database.pool
  await pool.query('CREATE TABLE notes (n int PRIMARY KEY)')
})
beforeEach(() => pool.query('DELETE FROM notes'))
afterAll(() => database.close())

const range = (length) => Array.from({ length }, (_, index) => index)
const notes = async (from = pool) =>
  (await from.query('SELECT n FROM notes ORDER BY n')).rows.map(({ n }) => n)

async function connect() {
  const client = await pool.connect()
  onTestFinished(() => client.release(true))
  return client
}

test('thousands of concurrent queries each get their own rows or their own error', async () => {
  const answers = await Promise.all(
    range(4000).map((n) =>
      pool.query(`SELECT $1::int AS q${n % 7}`, [n % 40 ? n : `bad${n}`]).then(
        ({ rows }) => rows,
        ({ message }) => message.match(/bad\d+/)?.[0],
      ),
    ),
  )
  expect(answers).toEqual(range(4000).map((n) => (n % 40 ? [{ [`q${n % 7}`]: n }] : `bad${n}`)))
})

test('big messages pass both ways', async () => {
  const text = 'é𝑥\n'.repeat(3_000_000)
  const echo = await pool.query('SELECT $1::text AS text', [text])
  expect(echo.rows[0].text === text).toBe(true)
  const { rows } = await pool.query('SELECT generate_series(1, 200000) AS n')
  expect([rows.length, rows.at(-1)]).toEqual([200_000, { n: 200_000 }])
})

test('runaway recursion fails its own statement only', async () => {
  const client = await connect()
  await expect(client.query(`SELECT 1${'+1'.repeat(50_000)}`)).rejects.toThrow('stack depth')
  expect(await notes(client)).toEqual([])
})

describe('a transaction', () => {
  test('that rolls back shows nothing and takes no neighbour with it', async () => {
    const { db } = database
    const seen = await Promise.all(
      range(90).map(async (n) => {
        await db
          .$transaction(async (tx) => {
            await tx.$executeRaw`INSERT INTO notes VALUES (${n})`
            await tx.$queryRaw`SELECT 1`
            if (n % 2) throw new Error('undo')
          })
          .catch((error) => expect(error.message).toBe('undo'))
        return notes()
      }),
    )
    expect(seen.flat().filter((n) => n % 2)).toEqual([])
    expect(await notes()).toEqual(range(45).map((n) => 2 * n))
  })

  test('rolls back when its client disconnects', async () => {
    const client = await connect()
    await client.query('BEGIN; INSERT INTO notes VALUES (1)')
    const read = notes()
    client.connection.stream.destroy()
    expect(await read).toEqual([])
  })

  test('rolls back when its connection is handed back to the pool unfinished', async () => {
    const client = await pool.connect()
    await client.query('BEGIN; INSERT INTO notes VALUES (1)')
    client.release()
    expect(await notes()).toEqual([])
  })

  test.each([
    ['parsed', 'SELEKT $1', ['1']],
    ['bound', 'SELECT $1::int', ['one']],
    ['executed', 'INSERT INTO notes VALUES ($1)', [1]],
  ])('goes on from a savepoint after a statement fails as it is %s', async (_, sql, values) => {
    const client = await connect()
    await client.query('BEGIN; INSERT INTO notes VALUES (1); SAVEPOINT safe')
    const outsider = notes()
    await expect(client.query(sql, values)).rejects.toBeInstanceOf(pg.DatabaseError)
    await expect(notes(client)).rejects.toThrow('current transaction is aborted')
    await client.query('ROLLBACK TO safe')
    await client.query('INSERT INTO notes VALUES ($1)', [2])
    expect(await notes(client)).toEqual([1, 2])
    await client.query('COMMIT')
    expect(await outsider).toEqual([1, 2])
  })
})

test('a notification reaches the listeners of its channel, once committed', async () => {
  const clients = await Promise.all(range(4).map(connect))
  const heard = clients.map((client) => {
    const payloads = []
    client.on('notification', ({ payload }) => payloads.push(payload))
    return payloads
  })
  const [stays, leaves, other, sender] = clients
  await stays.query('LISTEN "a:b"')
  await leaves.query('LISTEN "a:b"')
  await other.query('listen Other')

  await sender.query(`NOTIFY "a:b", 'first'`)
  await sender.query(`BEGIN; NOTIFY "a:b", 'undone'; ROLLBACK`)
  await leaves.query('UNLISTEN *')
  await sender.query('SELECT pg_notify($1, $2), pg_notify($3, $3)', ['a:b', 'second', 'other'])

  await Promise.all(clients.map((client) => client.query('SELECT 1')))
  expect(heard).toEqual([['first', 'second'], ['first'], ['other'], []])
})

test('graphile-worker is woken for the jobs of committed transactions', async () => {
  const done = []
  const runner = await run({
    pgPool: pool,
    noPreparedStatements: true,
    noHandleSignals: true,
    parsedCronItems: [],
    concurrency: 4,
    // So long that only a notification can start a job.
    pollInterval: 3_600_000,
    logger: new Logger(() => () => {}),
    taskList: { note: ({ n }) => void done.push(n) },
  })
  onTestFinished(() => runner.stop())
  const addJob = (tx, n) =>
    tx.$executeRaw`SELECT graphile_worker.add_job('note', json_build_object('n', ${n}::int))`

  const undone = database.db.$transaction((tx) => addJob(tx, -1).then(() => Promise.reject('undo')))
  await expect(undone).rejects.toBe('undo')
  const queued = async () => (await pool.query('SELECT FROM graphile_worker.jobs')).rowCount
  for (const n of range(10)) {
    await database.db.$transaction((tx) => addJob(tx, n))
    await expect.poll(queued, { timeout: 60_000, interval: 10 }).toBe(0)
  }
  expect(done).toEqual(range(10))
})

describe('the shared session', () => {
  test.each([
    'SET search_path = nowhere',
    `SELECT set_config('search_path', 'nowhere', false)`,
    'SET default_transaction_read_only = on',
    'SET ROLE pg_monitor',
    'SET SESSION AUTHORIZATION pg_monitor',
    'CREATE TEMP TABLE notes AS SELECT 99 AS n',
  ])('shows no other client the effect of %s', async (sql) => {
    const [careless, other] = [await connect(), await connect()]
    await careless.query(sql)
    await other.query('INSERT INTO notes VALUES (1)')
    expect(await notes(other)).toEqual([1])
  })

  test('keeps prepared statements of one name apart, and drops them with their client', async () => {
    const clients = [await connect(), await connect()]
    const ask = async (n) =>
      (await clients[n].query({ name: 'same', text: `SELECT ${n} AS n` })).rows[0].n
    expect([await ask(0), await ask(1), await ask(0), await ask(1)]).toEqual([0, 1, 0, 1])

    await Promise.all(clients.map((client) => client.end()))
    const prepared = async () => (await pool.query('SELECT FROM pg_prepared_statements')).rowCount
    await expect.poll(prepared, { timeout: 60_000 }).toBe(0)
  })

  test('is taken from a client that is stuck in a transaction', async () => {
    const home = await temporaryHome()
    const postgres = await openPostgres(engineFiles(home).data, expect.unreachable)
    const server = net.createServer(createGateway(postgres, 20).serve).listen(0, '127.0.0.1')
    await once(server, 'listening')
    const [stuck, other] = range(2).map(
      () => new pg.Client({ host: '127.0.0.1', port: server.address().port, user: 'postgres' }),
    )
    onTestFinished(async () => {
      await other.end()
      server.close()
      await postgres.close()
      rmSync(home, { recursive: true })
    })
    const dismissal = new Promise((resolve) => stuck.on('error', resolve))
    await Promise.all([stuck.connect(), other.connect()])

    await stuck.query(`BEGIN; INSERT INTO "Dataset" (name) VALUES ('unfinished')`)
    expect((await other.query('SELECT FROM "Dataset"')).rowCount).toBe(0)
    expect((await dismissal).message).toBe('A transaction stood idle, and was rolled back.')
  })
})
