import '@fontsource/inter/400.css'
import '@fontsource/inter/500.css'
import '@fontsource/inter/600.css'
import 'katex/dist/katex.min.css'
import './globals.css'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Frame } from '@/components/shell/frame'
import * as actions from './actions'
import { visitor } from './api'

// Each response carries its own script nonce, so no page can be built ahead.
export const dynamic = 'force-dynamic'

export const metadata: Metadata = {
  title: { default: 'VeriEvol', template: '%s · VeriEvol' },
  icons: '/icon.svg',
}

export default async function RootLayout({ children }: { children: ReactNode }) {
  const me = (await visitor())?.me ?? null
  return (
    <html lang="en">
      <body className="flex h-dvh flex-col overflow-y-hidden">
        <Frame me={me} actions={{ ...actions }}>
          {children}
        </Frame>
      </body>
    </html>
  )
}
