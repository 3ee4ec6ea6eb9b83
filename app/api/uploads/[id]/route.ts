import type { NextRequest } from 'next/server'
import { receiveFile } from '@/server/services/uploads'
import { respond } from '@/server/trpc/refusal'
import { currentWorkbench } from '@/server/web/current-workbench'

/** The body is one file, and `?path=` its place in the upload. */
export const PUT = (request: NextRequest, { params }: { params: Promise<{ id: string }> }) =>
  respond(async () => {
    await receiveFile(currentWorkbench(), {
      id: (await params).id,
      place: request.nextUrl.searchParams.get('path') ?? '',
      body: request.body ?? [],
    })
    return new Response(null, { status: 204 })
  })
