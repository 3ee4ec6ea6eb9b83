import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { messageOf } from '@/core/errors'
import { READER_PROMPT } from '@/core/verify/reader'
import { SOLVER_PROMPT } from '@/core/verify/solver'
import { SUBSTITUTION_PROMPT } from '@/core/verify/verifier'
import { evidenceOf, regionOf } from '@/server/practice/model/call'
import { solutionOf } from '@/server/practice/model/solution'
import type { Call } from './calls'
import type { BenchSeed } from './seeds'

const CONFIDENCE = 0.9

const textSchema = z.union([
  z.string(),
  z
    .array(z.object({ text: z.string().optional() }))
    .transform((parts) => parts.map(({ text }) => text).join('')),
])
const requestSchema = z.object({
  messages: z.array(z.object({ content: textSchema })),
  response_format: z.json().optional(),
})

/** A reader is shown no question, so each note says which seed and which fact it is about. */
const noteTag = (tag: string, fact: number) => `[${tag}n${fact}]`
const NOTE_TAGS = /\[fig\d+n(\d+)\]/g
const SEED_TAG = /\[(fig\d+)/

function replyTo(prompt: string, { tag, figure, question }: BenchSeed): object {
  const { facts, formula } = question
  const { answer, reasoning } = solutionOf(question)
  if (prompt.startsWith(SOLVER_PROMPT)) {
    const evidence = facts.map((fact, index) => ({
      ...evidenceOf(fact, fact.value, figure),
      what: `${fact.what} ${noteTag(tag, index)}`,
    }))
    return { evidence, reasoning, answer, confidence: CONFIDENCE }
  }
  if (prompt.startsWith(SUBSTITUTION_PROMPT)) {
    return {
      reasoning,
      quantities: facts.map((fact) => ({
        name: fact.name,
        value: fact.value,
        region: regionOf(fact, figure),
      })),
      program: `assert math.isclose(answer, ${formula}, abs_tol=1e-9)`,
      counterEvidence: [],
      outcome: 'unrefuted',
      confidence: CONFIDENCE,
    }
  }
  if (prompt.startsWith(READER_PROMPT)) {
    const readings = [...prompt.matchAll(NOTE_TAGS)].map(([, fact], index) => ({
      crop: index + 1,
      value: `${facts[Number(fact)]!.value}`,
    }))
    return { readings }
  }
  throw new Error('The stand-in plays no role that agreeing solvers leave out.')
}

/** An endpoint that is always right, calls no tool, and logs its calls. */
export async function serveStandIn(
  seeds: readonly BenchSeed[],
  latencyMs: number,
): Promise<{ baseUrl: string; calls: Call[]; close(): void }> {
  const seedOf = new Map(seeds.map((seed) => [seed.tag, seed]))
  const calls: Call[] = []
  const server = createServer(async (request, response) => {
    response.setHeader('content-type', 'application/json')
    try {
      const { messages, response_format: format } = requestSchema.parse(await json(request))
      const start = performance.now()
      const prompt = messages.map(({ content }) => content).join('')
      const seed = seedOf.get(SEED_TAG.exec(prompt)?.[1] ?? '')
      if (!seed) throw new Error('The request names no seed of the benchmark.')
      const content = JSON.stringify(replyTo(prompt, seed))
      await sleep(latencyMs)
      const textBytes = Buffer.byteLength(prompt + (JSON.stringify(format) ?? ''))
      calls.push({ sample: seed.tag, start, end: performance.now(), textBytes })
      response.end(JSON.stringify({ model: 'stand-in', choices: [{ message: { content } }] }))
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: messageOf(error) } }))
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    calls,
    close: () => server.close().closeAllConnections(),
  }
}
