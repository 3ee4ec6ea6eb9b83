import type { NextRequest } from 'next/server'
import { picture } from '@/server/services/views/picture'
import { respond } from '@/server/trpc/refusal'
import { currentWorkbench } from '@/server/web/current-workbench'

export const GET = (request: NextRequest, { params }: { params: Promise<{ hash: string }> }) =>
  respond(async () => {
    const query = Object.fromEntries(request.nextUrl.searchParams)
    const found = await picture(currentWorkbench(), { ...query, ...(await params) })
    if (!found) return new Response('There is no such image.', { status: 404 })
    return new Response(new Uint8Array(found.bytes), {
      // The address holds the hash of the content, which therefore never changes.
      headers: {
        'content-type': found.type,
        'cache-control': 'private, max-age=31536000, immutable',
      },
    })
  })
