import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import os from 'node:os'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import pg from 'pg'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { builtFile, packageRoot } from '@/server/package-files'
import { temporaryHome } from '@/test/database'
import { openDatabase } from '../open'
import { engineFiles, isLocked, lockFolder, readAddress } from './folder'

const soon = { timeout: 60_000, interval: 20 }
const range = (length) => Array.from({ length }, (_, index) => index)

function removedAfterwards(folder) {
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }))
  return folder
}
const readyHome = async () => removedAfterwards(await temporaryHome())
const emptyHome = () => removedAfterwards(fs.mkdtempSync(path.join(os.tmpdir(), 'verievol-')))

async function open(home) {
  const database = await openDatabase({ home })
  onTestFinished(database.close)
  return database
}

const add = ({ pool }, name) => pool.query('INSERT INTO "Dataset" (name) VALUES ($1)', [name])
const names = async ({ pool }) =>
  (await pool.query('SELECT name FROM "Dataset" ORDER BY id')).rows.map(({ name }) => name)

/** Another process, which opens the folder, and writes and closes once its input ends. */
async function otherProcess(home, writes = 0) {
  const script = `
    import { text } from 'node:stream/consumers'
    import { openDatabase } from './server/db/open.ts'
    const { db, close } = await openDatabase({ home: process.argv[1] })
    console.log('open')
    await text(process.stdin)
    for (let n = 0; n < ${writes}; n++) await db.dataset.create({ data: { name: 'other ' + n } })
    await close()`
  const command = ['--import=tsx', '--input-type=module', '--eval', script, home]
  const child = spawn(process.execPath, command, { cwd: packageRoot, detached: true })
  onTestFinished(() => void child.kill('SIGKILL'))
  // 'close' waits for its stdout and stderr, which the engine must not hold open.
  const closed = once(child, 'close')
  const errors = text(child.stderr)
  await Promise.race([once(child.stdout, 'data'), errors.then(expect.unreachable)])
  return { child, closed }
}

describe('one engine to a folder', () => {
  test('a second process joins the first, and works on after the first has exited', async () => {
    const home = await readyHome()
    const first = await otherProcess(home, 200)
    const { pid } = readAddress(home)
    const second = await open(home)

    first.child.stdin.end()
    for (const n of range(200)) await add(second, `own ${n}`)
    expect(await first.closed).toEqual([0, null])
    await add(second, 'last')
    expect(readAddress(home).pid).toBe(pid)
    await second.close()

    expect(await names(await open(home))).toHaveLength(401)
  })

  test('an engine that finds the folder locked exits without opening it', async () => {
    const home = await readyHome()
    onTestFinished(await lockFolder(home))
    const control = path.join(engineFiles(home).data, 'global', 'pg_control')
    const before = fs.readFileSync(control)
    expect(spawnSync(process.execPath, [builtFile('engine'), home]).status).toBe(0)
    expect(fs.readFileSync(control).equals(before)).toBe(true)
  })

  test('first starts at once share one database, also after a kill during creation', async () => {
    const home = emptyHome()
    const creator = spawn(process.execPath, [builtFile('engine'), home], { stdio: 'ignore' })
    const hasBegun = () =>
      ['database', 'database.partial'].some((name) => fs.existsSync(path.join(home, name, 'base')))
    await expect.poll(hasBegun, { ...soon, interval: 1 }).toBe(true)
    creator.kill('SIGKILL')
    await once(creator, 'exit')

    const databases = await Promise.all(range(4).map(() => open(home)))
    await Promise.all(databases.map((database, n) => add(database, `${n}`)))
    for (const database of databases) expect(await names(database)).toHaveLength(4)
  })

  test('a client that arrives as the engine leaves gets the next engine', async () => {
    const home = await readyHome()
    const leaver = await open(home)
    await add(leaver, 'kept')
    const closed = leaver.close()
    await expect.poll(() => readAddress(home), { ...soon, interval: 1 }).toBeUndefined()
    expect(await names(await open(home))).toEqual(['kept'])
    await closed
  })

  test('a copy of a folder in use gets an engine of its own', async () => {
    const [home, copy] = [await readyHome(), await readyHome()]
    const original = await open(home)
    fs.copyFileSync(engineFiles(home).address, engineFiles(copy).address)
    await add(await open(copy), 'in the copy')
    expect(await names(original)).toEqual([])
  })
})

describe('the engine', () => {
  const wasShutDown = (home) =>
    !fs.existsSync(path.join(engineFiles(home).data, 'postmaster.pid')) && !readAddress(home)

  test('has let go of the folder when the last close() returns', async () => {
    const home = await readyHome()
    const [first, last] = [await open(home), await open(home)]
    await first.close()
    expect(await isLocked(home)).toBe(true)
    await last.close()
    expect([wasShutDown(home), await isLocked(home)]).toEqual([true, false])
  })

  test('outlives a signal to its starter, and leaves once its last client is killed', async () => {
    const home = await readyHome()
    const [starter, last] = [await otherProcess(home), await otherProcess(home)]
    const { pid } = readAddress(home)
    // The whole process group, as with Ctrl-C.
    process.kill(-starter.child.pid, 'SIGINT')
    await starter.closed
    await (await open(home)).close()
    expect(readAddress(home).pid).toBe(pid)

    last.child.kill('SIGKILL')
    await expect.poll(() => wasShutDown(home), soon).toBe(true)
  })

  test('exits when its folder is deleted, and does not bring it back', async () => {
    const home = await readyHome()
    const database = await open(home)
    const client = await database.pool.connect()
    const lost = once(client, 'error')
    fs.rmSync(home, { recursive: true })
    await lost
    client.release()
    await expect(names(database)).rejects.toThrow(`Cannot open the database in ${home}`)
    expect(fs.existsSync(home)).toBe(false)
  })

  test('loses no acknowledged write to kill -9, and comes back for its clients', async () => {
    const home = await readyHome()
    const database = await open(home)
    const acknowledged = []
    for (const round of range(3)) {
      const { pid } = readAddress(home)
      const killAt = acknowledged.length + 40
      const write = async (name) => {
        await add(database, name)
        if (acknowledged.push(name) === killAt) process.kill(pid, 'SIGKILL')
      }
      await Promise.allSettled(range(80).map((n) => write(`${round} ${n}`)))
      await vi.waitFor(() => expect(database.pool.query('SELECT 1')).resolves.toBeDefined(), soon)
      await expect.poll(() => readAddress(home)?.pid ?? pid, soon).not.toBe(pid)
    }
    expect(await names(database)).toEqual(expect.arrayContaining(acknowledged))
  })

  test.each([
    ['PG_VERSION', '12\n', 'database files are incompatible with server'],
    ['global/pg_control', 'damaged', 'pg_control'],
    ['PG_VERSION', undefined, 'has no PG_VERSION file'],
  ])('says why it cannot start when %s holds %j', async (name, content, cause) => {
    const home = await readyHome()
    const file = path.join(engineFiles(home).data, name)
    if (content) fs.writeFileSync(file, content)
    else fs.rmSync(file)
    await expect(openDatabase({ home })).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining(cause),
    })
  })

  test('answers no one who lacks its password', async () => {
    const home = await readyHome()
    await open(home)
    const { port } = readAddress(home)
    expect(fs.statSync(engineFiles(home).address).mode & 0o777).toBe(0o600)

    await expect(fetch(`http://127.0.0.1:${port}/`)).rejects.toThrow('fetch failed')
    const client = new pg.Client({ host: '127.0.0.1', port, user: 'postgres' })
    await expect(client.connect()).rejects.toThrow('Connection terminated')
    const guess = net.connect(port, '127.0.0.1')
    guess.write('0'.repeat(64))
    expect(await text(guess)).toBe('')
  })

  test.runIf(process.platform === 'linux')('is given no API key', async () => {
    vi.stubEnv('OPENAI_API_KEY', 'sk-private')
    onTestFinished(() => void vi.unstubAllEnvs())
    const home = await readyHome()
    await open(home)
    const variables = fs.readFileSync(`/proc/${readAddress(home).pid}/environ`, 'utf8')
    expect(variables).toBe('NODE_ENV=production\0')
  })
})
