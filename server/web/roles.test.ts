import { readdirSync, readFileSync } from 'node:fs'
import { afterAll, expect, test, vi } from 'vitest'
import * as actions from '@/app/actions'
import { allows, notAllowed, roles } from '@/core/access/roles'
import { log } from '@/server/log'
import { door } from '@/server/trpc/door'
import { appRouter } from '@/server/trpc/router'
import { serveSite } from '@/test/site'
import { temporaryWorkbench } from '@/test/workbench'
import { openRoutes } from './open-routes'
import { routes } from './routes'

const request = vi.hoisted(() => ({ cookie: '' }))
vi.mock('next/headers', () => ({ headers: async () => new Headers(request) }))
log.level = 'silent'

const wb = await temporaryWorkbench()
const site = await serveSite(wb)
const stranger = site.browser()
const as = {}
for (const role of roles) as[role] = await site.member(role, role)
afterAll(() => (site.close(), wb.close()))

const procedures = Object.entries(appRouter._def.procedures).map(([name, { _def }]) => ({
  name,
  type: _def.type,
  role: _def.meta?.role,
}))

test('every procedure has a role, and refuses exactly those below it', async () => {
  for (const { name, type, role } of procedures) {
    expect(roles, name).toContain(role)
    const call = (browser) => (type === 'query' ? browser.query(name) : browser.mutate(name))
    expect((await call(stranger)).status, name).toBe(401)
    for (const held of roles) {
      const { status, message } = await call(as[held])
      if (allows(held, role)) expect([401, 403], `${name} as ${held}`).not.toContain(status)
      else expect([status, message], name).toEqual([403, notAllowed(held, role)])
    }
  }
})

test('a viewer changes nothing but their own tokens', () => {
  const open = procedures.filter(({ type, role }) => type !== 'query' && role === 'viewer')
  expect(open.map(({ name }) => name)).toEqual(['releases.preview', 'tokens.make', 'tokens.revoke'])
})

test('endpoints, paths, exports, runs, policy and people are for admins', () => {
  const guarded = /^(endpoints|imports|exports|people|runs|releases)\.|savePolicy/
  const others = procedures.filter(
    ({ name, type, role }) => guarded.test(name) && type !== 'query' && role !== 'admin',
  )
  expect(others.map(({ name }) => name)).toEqual(['releases.preview', 'runs.rerun'])
})

test('every route has a role, and refuses exactly those below it', async () => {
  expect(Object.fromEntries(routes.map(({ path, role }) => [path, role]))).toEqual({
    '/api/trpc/*': 'viewer',
    '/api/images/*': 'viewer',
    '/api/runs/*/progress': 'viewer',
    '/api/uploads/*': 'admin',
    '/api/downloads/*': 'admin',
  })
  for (const { path, methods, role } of routes) {
    for (const method of methods) {
      const call = (browser) => browser.send(path.replace('*', '1'), { method })
      expect((await call(stranger)).status, path).toBe(401)
      for (const held of roles) {
        const { status, text } = await call(as[held])
        expect(text, path).not.toBe('page')
        expect(status === 403, `${path} as ${held}`).toBe(!allows(held, role))
      }
    }
  }
})

test('only the health route and the door need no sign-in', () => {
  expect(openRoutes.map(({ path }) => path)).toEqual(['/api/health', '/api/door/*'])
  expect(Object.keys(door._def.procedures)).toEqual([
    'signIn',
    'link',
    'join',
    'signOut',
    'changePassword',
  ])
})

const sources = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => /\.tsx?$/.test(file) && !file.includes('.test.'))
    .map((file) => `${folder}/${file.replaceAll('\\', '/')}`)

test('every page but the two forms needs a viewer, and Next answers no route', async () => {
  expect(sources('app').filter((file) => /\/route\.\w+$/.test(file))).toEqual([])
  const pages = sources('app').flatMap((file) => /^app(.*\/)page\.tsx$/.exec(file)?.[1] ?? [])
  expect(pages).toContain('/datasets/[name]/review/')
  const open = []
  for (const page of [...pages, '/not-yet-written/', '/_next/image/']) {
    const path = page.replace(/(.)\/$/, '$1').replace(/\[\w+\]/g, '1')
    const { status, headers } = await stranger.send(path, { headers: { accept: 'text/html' } })
    if (status === 200) open.push(path)
    else expect(headers.get('location'), path).toMatch(/^\/sign-in/)
    // A server action is a POST to any page.
    expect((await stranger.send(path, { method: 'POST' })).status, path).toBe(401)
    expect((await as.viewer.send(path)).text, path).toBe('page')
  }
  expect(open.sort()).toEqual(['/join', '/sign-in'])
})

test('every server action refuses those below its role', async () => {
  const isAction = (file) => /['"]use server['"]/.test(readFileSync(file, 'utf8'))
  expect([...sources('app'), ...sources('components')].filter(isAction)).toEqual(['app/actions.ts'])
  for (const [name, action] of Object.entries(actions)) {
    const role = name === 'rerun' ? 'reviewer' : 'admin'
    request.cookie = ''
    expect(await action(1), name).toEqual({ ok: false, message: 'You are not signed in.' })
    for (const held of roles) {
      request.cookie = as[held].cookie()
      const { message } = await action(1)
      expect(message === notAllowed(held, role), `${name} as ${held}`).toBe(!allows(held, role))
    }
  }
})
