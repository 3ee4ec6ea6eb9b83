import sharp from 'sharp'
import { messageOf } from '@/core/errors'
import { text, type Part } from '@/core/trace/model'
import { createModelClient } from '@/server/models/client'
import type { Workbench } from '@/server/workbench'
import { chooseEndpoint, connectionTo } from './endpoints'

const PATIENCE_MS = 60_000

/** Asks about one small image, since a model that takes none would fail every sample. */
export async function testEndpoint(
  wb: Workbench,
  choice: string,
): Promise<{ ok: boolean; message: string }> {
  const { endpoint, ...binding } = await chooseEndpoint(wb, choice)
  if (endpoint.source === 'practice') {
    return {
      ok: true,
      message: 'The practice model is built in, so there is no connection to test.',
    }
  }
  const square = sharp({ create: { width: 64, height: 64, channels: 3, background: 'red' } })
  const images = { ...wb.images, get: () => square.png().toBuffer() }
  const complete = createModelClient(await connectionTo(wb, endpoint), images, {
    retries: 0,
    concurrency: 1,
  })
  // The simulated model refuses any picture but its own.
  const shown: Part[] = binding.model === 'practice' ? [] : [{ type: 'image', image: 'square' }]
  const messages = [
    { role: 'user' as const, parts: [...shown, text('Name the colour of the image in one word.')] },
  ]
  const signal = AbortSignal.timeout(PATIENCE_MS)
  try {
    const reply = await complete(
      { role: 'reader', temperature: 0, messages },
      { ...binding, signal },
    )
    const answered = `${binding.model}${reply.simulated ? ' (simulated)' : ''} answered in ${reply.ms} ms`
    const isBlind = shown.length > 0 && !/red/i.test(reply.text)
    return isBlind
      ? {
          ok: false,
          message: `${answered}, but called a red square “${reply.text.slice(0, 80)}”. Is it a vision model?`,
        }
      : { ok: true, message: `${answered}.` }
  } catch (error) {
    return { ok: false, message: signal.aborted ? 'No answer within a minute.' : messageOf(error) }
  }
}
