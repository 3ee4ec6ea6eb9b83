import { Readable } from 'node:stream'
import { openDownload } from '@/server/services/views/downloads'
import { respond } from '@/server/trpc/refusal'
import { currentWorkbench } from '@/server/web/current-workbench'

export const GET = (_: Request, { params }: { params: Promise<{ id: string }> }) =>
  respond(async () => {
    const { type, body } = await openDownload(currentWorkbench(), (await params).id)
    // Counted in bytes; Node's default counts chunks, and would buffer a gigabyte for a slow reader.
    const strategy = new ByteLengthQueuingStrategy({ highWaterMark: 2 ** 20 })
    return new Response(Readable.toWeb(body, { strategy }) as ReadableStream, {
      // The link names the file.
      headers: { 'content-type': type, 'content-disposition': 'attachment' },
    })
  })
