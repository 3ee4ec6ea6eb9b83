import { randomUUID } from 'node:crypto'
import path from 'node:path'
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { log } from '@/server/log'
import { backUp } from '@/server/services/backup/backup'
import { restore } from '@/server/services/backup/restore'
import { browserAt, PASSWORD as password, serveSite } from '@/test/site'
import { addSample } from '@/test/stored-samples'
import { temporaryWorkbench } from '@/test/workbench'
import { textOfZip } from '@/test/zip-text'
import { firstAdminToken } from './join'
import { invite, listPeople, newLink, removePerson, setRole } from './people'
import { signingSecret } from './secret'

const logged = []
for (const level of ['info', 'warn', 'error']) {
  vi.spyOn(log, level).mockImplementation((facts, msg) => void logged.push({ msg, ...facts }))
}

const wb = await temporaryWorkbench()
const { db } = wb
// Two servers on one database.
const [site, second] = [await serveSite(wb), await serveSite(wb)]
afterAll(() => (site.close(), second.close(), wb.close()))

const root = site.browser()
const signIn = (name, typed = password, browser = site.browser()) =>
  browser.door('signIn', { name, password: typed })
const bearer = (token) => site.browser({ authorization: `Bearer ${token}` })

test('the first admin needs a token from the console, and there is only one', async () => {
  const tokens = [await firstAdminToken(db), await firstAdminToken(db)]
  const join = (token, name, browser = site.browser()) =>
    browser.door('join', { token, name, password })
  expect((await join('guess', 'root')).status).toBe(400)
  expect((await join(tokens[0], ' ')).message).toMatch(/Give a name/)
  expect((await join(tokens[0], 'root', root)).data).toEqual({ name: 'root' })
  for (const token of tokens) expect((await join(token, 'other')).message).toMatch(/link was used/)
  expect(await firstAdminToken(db)).toBeUndefined()
  expect((await root.query('people.list')).data).toEqual([
    { name: 'root', role: 'admin', status: 'active' },
  ])
})

test('a session holds on every server, and accounts stay on without the flag', async () => {
  const unflagged = await serveSite(wb, { accounts: false })
  onTestFinished(unflagged.close)
  expect(await unflagged.browser().isIn()).toBe(false)
  expect(await browserAt(unflagged.url, {}, root.jar).isIn()).toBe(true)
})

test('an invitation works once, within its time, and fixes the name', async () => {
  const { data: token } = await root.mutate('people.invite', { name: '第二 B', role: 'viewer' })
  const join = (token, chosen = password) =>
    site.browser().door('join', { token, password: chosen, name: 'local' })
  expect((await join(token, 'short')).message).toBe('Password must have at least 10 characters.')
  const both = await Promise.all([join(token), join(token)])
  expect(both.flatMap(({ data }) => data ?? [])).toEqual([{ name: '第二 B' }])
  expect((await signIn(' 第二 b')).data).toEqual({ name: '第二 B' })

  const late = await invite(db, null, 'late', 'viewer')
  await db.joinLink.updateMany({ data: { expiresAt: new Date(0) } })
  expect((await join(late)).status).toBe(400)
})

test.each(['ROOT', 'ｒｏｏｔ', 'ro\u200bot'])('%j is the name root, and taken', async (name) => {
  expect((await root.mutate('people.invite', { name, role: 'viewer' })).message).toMatch(/is taken/)
})

test('a verdict carries the name of the account, whatever the request says', async () => {
  const [id] = await addSample(wb, 'set', 'one')
  const attempt = await db.attempt.findUnique({ where: { id } })
  const checker = await site.member('checker', 'reviewer')
  checker.jar.set('verievol-reviewer', 'verievol-reviewer=root')
  const submit = (browser, reviewer?) =>
    browser.mutate('review.submit', {
      request: { id: randomUUID(), attemptId: attempt.id, decision: 'bad-question' },
      attemptCreatedAt: attempt.createdAt,
      reviewer,
    })
  expect((await submit(checker, 'root')).status).toBe(400)
  // A page that was loaded for root, in a browser where the checker has signed in since.
  expect((await submit(browserAt(site.url, { 'x-verievol-as': 'root' }, checker.jar))).status).toBe(
    401,
  )
  expect((await submit(checker)).status).toBe(200)
  expect(await db.review.findMany({ select: { reviewer: true } })).toEqual([
    { reviewer: 'checker' },
  ])
})

test('a token has its owner’s present role, makes no further way in, and can be revoked', async () => {
  const owner = await site.member('scripter', 'admin')
  const { data: token } = await owner.mutate('tokens.make', { label: 'nightly' })
  const script = bearer(token)
  expect((await script.query('people.list')).status).toBe(200)
  expect((await script.mutate('tokens.make', { label: 'more' })).message).toMatch(/cannot do this/)
  expect((await script.mutate('people.newLink', { name: 'root' })).message).toMatch(
    /cannot do this/,
  )
  await root.mutate('people.setRole', { name: 'scripter', role: 'viewer' })
  expect((await script.query('people.list')).status).toBe(403)
  expect(logged).toContainEqual({
    msg: 'role changed',
    by: 'root',
    person: 'scripter',
    from: 'admin',
    role: 'viewer',
  })

  const [{ id, usedAt }] = (await owner.query('tokens.list')).data
  expect(usedAt).not.toBeNull()
  await root.mutate('tokens.revoke', { id })
  expect(await script.isIn()).toBe(true)
  await owner.mutate('tokens.revoke', { id })
  expect(await script.isIn()).toBe(false)
})

test('removal closes every way in, and the name stays taken', async () => {
  const leaver = await site.member('leaver', 'admin')
  const { data: token } = await leaver.mutate('tokens.make', { label: 'kept' })
  const { data: link } = await leaver.mutate('people.newLink', { name: 'root' })
  await root.mutate('people.remove', { name: 'leaver' })
  expect([await leaver.isIn(), await bearer(token).isIn()]).toEqual([false, false])
  expect((await signIn('leaver')).status).toBe(400)
  expect((await leaver.door('join', { token: link, password })).status).toBe(400)
  await expect(invite(db, null, 'Leaver', 'viewer')).rejects.toThrow(/was removed/)
})

test('the last admin stays, also when two remove each other at once', async () => {
  await invite(db, null, 'never came', 'admin')
  await expect(removePerson(db, null, 'root')).rejects.toThrow(/last admin/)
  await site.member('deputy', 'admin')
  await Promise.allSettled(['root', 'deputy'].map((name) => setRole(db, null, name, 'viewer')))
  const admins = (await listPeople(db)).filter((p) => p.role === 'admin' && p.status === 'active')
  expect(admins).toHaveLength(1)
  await setRole(db, null, 'root', 'admin')
})

test('signing out, a new password, a new link and time each end a session', async () => {
  const [first, other] = [await site.member('mover', 'viewer'), site.browser()]
  const copy = browserAt(site.url, {}, new Map(first.jar))
  await first.door('signOut')
  expect(await copy.isIn()).toBe(false)

  for (const browser of [first, other]) await signIn('mover', password, browser)
  const change = (currentPassword) =>
    first.door('changePassword', { currentPassword, newPassword: 'another password' })
  expect((await change('a wrong guess')).message).toBe('The current password is wrong.')
  await change(password)
  expect([await first.isIn(), await other.isIn()]).toEqual([true, false])
  expect((await signIn('mover')).status).toBe(400)

  await other.door('join', { token: await newLink(db, null, 'mover'), password })
  expect([await first.isIn(), await other.isIn()]).toEqual([false, true])

  const lasting = (ms) =>
    db.session.updateMany({
      where: { user: { name: 'mover' } },
      data: { expiresAt: new Date(Date.now() + ms) },
    })
  await lasting(3600_000)
  expect((await other.query('datasets.names')).headers.get('set-cookie')).toMatch(/Max-Age=604800/)
  await lasting(-1)
  expect(await other.isIn()).toBe(false)
})

describe('wrong passwords', () => {
  test('are limited across servers, whatever address is claimed, and lock no owner out', async () => {
    const own = await site.member('target', 'viewer')
    const guesses = await Promise.all(
      Array.from({ length: 14 }, (_, n) =>
        signIn(
          'target',
          `guess ${n}`,
          [site, second][n % 2].browser({ 'x-forwarded-for': `192.0.2.${n}` }),
        ),
      ),
    )
    expect(guesses.filter(({ status }) => status === 400)).toHaveLength(10)
    expect(guesses.filter(({ status }) => status === 429)).toHaveLength(4)
    expect((await signIn('target')).message).toMatch(
      /Too many wrong passwords. Try again in \d+ min/,
    )
    expect((await signIn('target', password, own)).status).toBe(200)
    expect((await signIn('root')).status).toBe(200)
    await db.passwordTries.updateMany({ data: { until: new Date(0) } })
    expect((await signIn('target')).status).toBe(200)
  })

  test('are limited for an address too, and read the same for a name that nobody has', async () => {
    expect((await signIn('my secret')).text).toBe((await signIn('root', 'a wrong guess')).text)
    await db.passwordTries.update({ where: { key: 'address 127.0.0.1' }, data: { count: 100 } })
    expect((await signIn('anyone else')).status).toBe(429)
    expect((await signIn('root', password, root)).status).toBe(200)
    await db.passwordTries.deleteMany()
  })

  test('are logged, without what was typed', () => {
    expect(logged).toContainEqual(
      expect.objectContaining({ msg: 'sign-in refused', person: 'target' }),
    )
    expect(logged).toContainEqual(expect.objectContaining({ msg: 'request failed', status: 429 }))
    expect(JSON.stringify(logged)).not.toMatch(/guess|my secret|correct horse|vev_/)
  })
})

test('behind TLS, cookies are secure and only the public origin may post', async () => {
  const origin = 'https://verievol.example'
  const proxied = await serveSite(wb, { accounts: true, origin })
  onTestFinished(proxied.close)
  const { headers } = await signIn('root', password, proxied.browser({ origin }))
  expect(headers.getSetCookie()).toHaveLength(2)
  for (const cookie of headers.getSetCookie()) {
    for (const rule of ['; Secure', '; HttpOnly', '; SameSite=']) expect(cookie).toContain(rule)
  }
  expect((await signIn('root', password, proxied.browser({ origin: proxied.url }))).status).toBe(
    403,
  )
})

test('a backup carries passwords, but no secret, session or link; health follows the database', async () => {
  const link = await invite(db, null, 'expected', 'admin')
  const { data: token } = await root.mutate('tokens.make', { label: 'travels' })
  const file = path.join(wb.env.home, 'backup.zip')
  await backUp(wb, file)
  const saved = await textOfZip(file)
  expect(saved).toContain('expected')
  for (const secret of [await signingSecret(db), link, token, password]) {
    expect(saved).not.toContain(secret)
  }

  const target = await temporaryWorkbench()
  await restore(target, file)
  const restored = await serveSite(target)
  onTestFinished(restored.close)
  const browser = browserAt(restored.url, {}, new Map(root.jar))
  expect(await signingSecret(target.db)).not.toBe(await signingSecret(db))
  expect(await browser.isIn()).toBe(false)
  expect((await browser.door('join', { token: link, password })).status).toBe(400)
  expect((await signIn('root', password, browser)).status).toBe(200)

  const health = () => restored.browser().send('/api/health')
  expect(await health()).toMatchObject({ status: 200, text: '{"ok":true}' })
  await target.close()
  expect(await health()).toMatchObject({ status: 503, text: '{"ok":false}' })
  // Not 401, which would tell the reviewer that they were signed out.
  expect((await browser.query('datasets.names')).status).toBe(500)
})
