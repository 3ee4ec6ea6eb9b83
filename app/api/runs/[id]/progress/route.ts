import { z } from 'zod'
import { watchRun } from '@/server/services/views/watch-run'
import { respond } from '@/server/trpc/refusal'
import { currentWorkbench } from '@/server/web/current-workbench'

const paramsSchema = z.object({ id: z.coerce.number().pipe(z.int32()) })

/** Server-sent events, each a run's whole progress. */
export const GET = (request: Request, { params }: { params: Promise<{ id: string }> }) =>
  respond(async () => {
    const { id } = paramsSchema.parse(await params)
    const updates = watchRun(currentWorkbench(), id, request.signal)
    // Awaited here, so that an unknown run is refused before the stream starts.
    let update = await updates.next()
    const events = new ReadableStream<string>({
      async pull(controller) {
        if (update.done) return controller.close()
        controller.enqueue(`retry: 1000\ndata: ${JSON.stringify(update.value)}\n\n`)
        update = await updates.next()
      },
    })
    return new Response(events.pipeThrough(new TextEncoderStream()), {
      // Without `no-transform`, compression would hold events back.
      headers: { 'content-type': 'text/event-stream', 'cache-control': 'no-store, no-transform' },
    })
  })
