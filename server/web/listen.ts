import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { InputError } from '@/core/errors'
import { packageRoot } from '@/server/package-files'
import type { Workbench } from '@/server/workbench'
import type { Exposure } from './exposure'

interface Site {
  /** Where this machine reaches it. */
  url: string
  /** Starts answering. Requests that came earlier have been waiting. */
  open(workbench: Workbench): Promise<{ accounts: boolean }>
  close(): Promise<void>
}

interface ListenOptions {
  host: string
  port: number
  dev?: boolean
}

const LOOPBACK_OF: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' }

export async function listen(
  { host, port, dev = false }: ListenOptions,
  exposure: Exposure,
): Promise<Site> {
  let opened: (handler: RequestListener) => void
  const handler = new Promise<RequestListener>((resolve) => (opened = resolve))
  const server = createServer(
    {
      // An upload may take longer than Node's five minutes.
      requestTimeout: 0,
      headersTimeout: 60_000,
      // Longer than a proxy's, which would otherwise reuse a connection just as we close it.
      keepAliveTimeout: 125_000,
    },
    async (request, response) => (await handler)(request, response),
  )
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new InputError(
      error.code === 'EADDRINUSE'
        ? `Port ${port} is in use. Choose another with --port ${port + 1}, or npm start -- --port ${port + 1}`
        : `Cannot listen on ${host}, port ${port}: ${error.message}`,
    )
  })
  const address = server.address() as AddressInfo
  const hostname = LOOPBACK_OF[host] ?? host

  let closeApp = async () => {}
  return {
    url: `http://${hostname.includes(':') ? `[${hostname}]` : hostname}:${address.port}`,
    async open(workbench) {
      Object.assign(process.env, {
        NEXT_TELEMETRY_DISABLED: '1',
        NODE_ENV: dev ? 'development' : 'production',
      })
      const [{ default: next }, { answerer }] = await Promise.all([
        import('next'),
        import('./answer'),
      ])
      const app = next({ dev, dir: packageRoot, hostname, port: address.port, webpack: true })
      await app.prepare()
      closeApp = () => app.close()
      const pages = app.getRequestHandler()
      const { accounts, listener } = await answerer(workbench, { ...exposure, dev }, pages)
      opened(listener)
      return { accounts }
    },
    async close() {
      if (!server.listening) return
      server.close().closeAllConnections()
      await closeApp()
    },
  }
}
