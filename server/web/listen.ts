import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { InputError } from '@/core/errors'
import { packageRoot } from '@/server/package-files'
import type { Workbench } from '@/server/workbench'
import { contentSecurityPolicy, isLoopback, refusalOf } from './guard'

interface Site {
  url: string
  /** Starts answering. Requests that came earlier have been waiting. */
  open(workbench: Workbench): Promise<void>
  close(): Promise<void>
}

interface ListenOptions {
  host: string
  port: number
  dev?: boolean
}

export async function listen({ host, port, dev = false }: ListenOptions): Promise<Site> {
  if (!isLoopback(host)) {
    throw new InputError(
      `The app has no login, so it listens on loopback only, not on ${host}. From another machine, use an SSH tunnel.`,
    )
  }
  let opened: (handler: RequestListener) => void
  const handler = new Promise<RequestListener>((resolve) => (opened = resolve))
  // An upload may take longer than Node's five minutes.
  const server = createServer({ requestTimeout: 0 }, async (request, response) => {
    const refusal = refusalOf(request)
    if (refusal) return void response.writeHead(403, { 'content-type': 'text/plain' }).end(refusal)
    const policy = contentSecurityPolicy(dev)
    // Next takes the nonce for its own scripts from the request.
    request.headers['content-security-policy'] = policy
    response.setHeader('content-security-policy', policy)
    response.setHeader('x-content-type-options', 'nosniff')
    response.setHeader('cross-origin-resource-policy', 'same-origin')
    ;(await handler)(request, response)
  })
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EADDRINUSE') throw error
    throw new InputError(`Port ${port} is in use. Choose another: npm start -- --port ${port + 1}`)
  })
  const address = server.address() as AddressInfo

  let closeApp = async () => {}
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${address.port}`,
    async open(workbench) {
      const { answerer } = await import('./answer')
      Object.assign(process.env, {
        NEXT_TELEMETRY_DISABLED: '1',
        NODE_ENV: dev ? 'development' : 'production',
      })
      const { default: next } = await import('next')
      const app = next({ dev, dir: packageRoot, hostname: host, port: address.port, webpack: true })
      await app.prepare()
      closeApp = () => app.close()
      opened(answerer(workbench, app.getRequestHandler()))
    },
    async close() {
      if (!server.listening) return
      server.close().closeAllConnections()
      await closeApp()
    },
  }
}
