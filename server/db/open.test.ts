import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import os from 'node:os'
import path from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { encode } from './embedded/wire'
import { openDatabase } from './open'

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'verievol-'))
const refuser = net.createServer((socket) =>
  socket.once('data', () => socket.end(encode('E', 'SFATAL\0Mpassword authentication failed\0\0'))),
)
beforeAll(() => once(refuser.listen(0, '127.0.0.1'), 'listening'))
afterAll(() => {
  refuser.close()
  fs.rmSync(folder, { recursive: true })
})

const urlWith = (password, port = refuser.address().port) =>
  `postgresql://ada:${password}@127.0.0.1:${port}/db`

test.each([
  ['hunter2', undefined, 'password authentication failed'],
  ['hunter2', 'port', 'Invalid URL'],
  ['12/hunter2', undefined, '/ as %2F'],
  ['hunter2#', undefined, '# as %23'],
])('bad DATABASE_URL %# is explained without its password', async (password, port, cause) => {
  const databaseUrl = urlWith(password, port)
  const error = await openDatabase({ home: folder, databaseUrl }).catch((error) => error)
  expect(error.name).toBe('InputError')
  expect(error.message).toContain('DATABASE_URL')
  expect(error.message).toContain(cause)
  expect(error.stack).not.toContain('hunter2')
})

test('the data folder is made for its owner alone', async () => {
  const home = path.join(folder, 'new', 'home')
  await expect(openDatabase({ home, databaseUrl: urlWith('x') })).rejects.toThrow('DATABASE_URL')
  expect(fs.statSync(home).mode & 0o777).toBe(0o700)
})

test('a file is refused as the data folder', async () => {
  const home = path.join(folder, 'file')
  fs.writeFileSync(home, '')
  await expect(openDatabase({ home })).rejects.toThrow(`Cannot use ${home} as the data folder`)
})
