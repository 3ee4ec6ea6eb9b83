import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { z } from 'zod'
import { messageOf } from '@/core/errors'
import { DECIDER_PROMPT } from '@/core/verify/decider'
import { SOLVER_PROMPT } from '@/core/verify/solver'
import { ELIMINATION_PROMPT } from '@/core/verify/verifier'
import { loadRecordings, type Recording } from './recordings'

const partSchema = z.object({
  text: z.string().optional(),
  image_url: z.object({ url: z.string() }).optional(),
})
const requestSchema = z.object({
  temperature: z.number(),
  messages: z.tuple(
    [z.object({ content: z.string() }), z.object({ content: z.array(partSchema).catch([]) })],
    z.unknown(),
  ),
})

/** Primary, secondary and tiebreaker each speak for another recorded model. */
const SOLVER_TEMPERATURES = [0.2, 0.6, 0.15]
/** None was recorded. This is the gate's own threshold, so agreement alone decides consensus. */
const CONFIDENCE = 0.75
const NOT_RECORDED = 'Only solvers were recorded. This stand-in has checked nothing.'

const solverReply = (recording: Recording | undefined) => ({
  reasoning: recording
    ? `Recorded from ${recording.model}:\n\n${recording.response}`
    : 'No answer was recorded.',
  answer: recording?.extracted?.trim().slice(0, 2000) || null,
  confidence: CONFIDENCE,
})

/** An endpoint whose solvers give recorded answers. Its other roles never admit a sample. */
export async function serveReplay(
  folder: string,
  port: number,
): Promise<{ baseUrl: string; close(): void }> {
  const recordingsFor = await loadRecordings(folder)

  function replyTo({
    temperature,
    messages: [system, user],
  }: z.infer<typeof requestSchema>): object {
    const text = user.content.map((part) => part.text ?? '').join('\n')
    if (system.content.startsWith(SOLVER_PROMPT)) {
      const url = user.content.find((part) => part.image_url)?.image_url?.url ?? ''
      const recordings = recordingsFor(Buffer.from(url.slice(url.indexOf(',') + 1), 'base64'), text)
      return solverReply(recordings[SOLVER_TEMPERATURES.indexOf(temperature)])
    }
    if (system.content.startsWith(DECIDER_PROMPT)) {
      return { assessment: NOT_RECORDED, action: 'rethink', confidence: 0 }
    }
    if (system.content.startsWith(ELIMINATION_PROMPT)) {
      const letters = new Set(text.split('<question-options>')[1]?.match(/^[A-Z](?=\. )/gm))
      const options = [...letters].map((letter) => ({
        letter,
        reason: NOT_RECORDED,
        ruledOut: false,
      }))
      return { reasoning: NOT_RECORDED, options, confidence: 0 }
    }
    return { reasoning: NOT_RECORDED, outcome: 'unsure', confidence: 0 }
  }

  const server = createServer(async (request, response) => {
    response.setHeader('content-type', 'application/json')
    try {
      const content = JSON.stringify(replyTo(requestSchema.parse(await json(request))))
      response.end(JSON.stringify({ model: 'replay', choices: [{ message: { content } }] }))
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: messageOf(error) } }))
    }
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close: () => server.close().closeAllConnections(),
  }
}
