import { InputError } from '@/core/errors'

export const isLoopback = (host: string): boolean =>
  /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host)

/** Who can reach the app, and so what it must ask of them. */
export interface Exposure {
  accounts: boolean
  /** What people type to reach it through a proxy. */
  origin?: string
}

export function originOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined
  if (parsed && /^https?:$/.test(parsed.protocol) && parsed.href === `${parsed.origin}/`) {
    return parsed.origin
  }
  throw new InputError(
    'The public address (--url or VERIEVOL_URL) must look like https://verievol.example.org, with no path.',
  )
}

export function exposureOf(options: { host: string; url?: string; accounts?: boolean }): Exposure {
  const origin = options.url ? originOf(options.url) : undefined
  return { accounts: Boolean(options.accounts || origin) || !isLoopback(options.host), origin }
}
