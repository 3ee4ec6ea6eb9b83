import '@fontsource/inter/400.css'
import '@fontsource/inter/500.css'
import '@fontsource/inter/600.css'
import 'katex/dist/katex.min.css'
import './globals.css'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { UnsavedVerdicts } from '@/components/outbox/unsaved-verdicts'
import { Providers } from '@/components/shell/providers'
import { TopBar } from '@/components/shell/top-bar'
import * as actions from './actions'

// Each response carries its own script nonce, so no page can be built ahead.
export const dynamic = 'force-dynamic'

export const metadata: Metadata = {
  title: { default: 'VeriEvol', template: '%s · VeriEvol' },
  icons: '/icon.svg',
}

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body className="flex h-dvh flex-col overflow-y-hidden">
        <Providers actions={{ ...actions }}>
          <TopBar />
          <UnsavedVerdicts />
          <main className="flex min-h-0 flex-1 flex-col">{children}</main>
        </Providers>
      </body>
    </html>
  )
}
