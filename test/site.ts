import { once } from 'node:events'
import { createServer } from 'node:http'
import { invite } from '@/server/access/people'
import { answerer } from '@/server/web/answer'

export const PASSWORD = 'correct horse battery'

/** The app's server on loopback, with a stand-in for Next that answers "page". */
export async function serveSite(wb, exposure = { accounts: true }) {
  const { listener, accounts } = await answerer(wb, exposure, (_, response) => response.end('page'))
  const server = createServer(listener)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  return {
    url,
    accounts,
    close: () => server.close().closeAllConnections(),
    browser: (headers = {}) => browserAt(url, headers),
    /** A browser in which a new person has joined. */
    async member(name: string, role: string) {
      const browser = browserAt(url, {})
      const token = await invite(wb.db, null, name, role)
      const { message } = await browser.door('join', { token, password: PASSWORD })
      if (message) throw new Error(message)
      return browser
    },
  }
}

/** Keeps cookies. Each answer is `{ status, text }`, with a procedure's `data` or `message`. */
export function browserAt(url: string, headers: object, jar = new Map<string, string>()) {
  const cookie = () => [...jar.values()].join('; ')
  async function send(path: string, init = {}) {
    const response = await fetch(url + path, {
      redirect: 'manual',
      ...init,
      headers: { cookie: cookie(), ...headers, ...init.headers },
    })
    for (const line of response.headers.getSetCookie()) {
      jar.set(line.split('=')[0], line.split(';')[0])
    }
    const text = await response.text()
    const { result, error } = text.startsWith('{') ? JSON.parse(text) : {}
    const { status } = response
    return { status, headers: response.headers, text, data: result?.data, message: error?.message }
  }
  const post = (path: string, input = {}) =>
    send(path, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(input),
    })
  return {
    jar,
    cookie,
    send,
    door: (name: string, input?: object) => post(`/api/door/${name}`, input),
    mutate: (name: string, input?: object) => post(`/api/trpc/${name}`, input),
    query: (name: string, input = {}) =>
      send(`/api/trpc/${name}?${new URLSearchParams({ input: JSON.stringify(input) })}`),
    isIn: async () => (await send('/api/trpc/datasets.names')).status === 200,
  }
}
