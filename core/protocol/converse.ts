import { z } from 'zod'
import { modelReplySchema, text } from '@/core/trace/model'
import type { Message, ModelReply, Part, Role } from '@/core/trace/model'
import type { ImageRef } from '@/core/trace/region'
import { recordTool, type Scope } from '@/core/trace/scope'
import { grammarOf } from './grammar'
import { replyJson } from './reply-json'

/** Raised with any change to a prompt or a reply schema. Each run records it. */
export const PROMPT_VERSION = 1
const REPAIRS = 2

export interface Conversation<T> {
  role: Role
  temperature: number
  system: string
  user: Part[]
  schema: z.ZodType<T>
  /** Lets the model call tools on these images, with this many turns in all. */
  tools?: { images: readonly ImageRef[]; turns: number }
}

export type Parsed<T> = { ok: true; value: T } | { ok: false; reason: string }

const toolRequestSchema = z.object({ tool: z.string(), args: z.json().default({}) })

const toolInstructions = (guide: readonly string[]) =>
  `Most questions need no tool. To use one, reply only {"tool": name, "args": {...}} and wait for its result:\n${guide.join('\n')}`

function parseReply<T>(reply: ModelReply, json: unknown, schema: z.ZodType<T>): Parsed<T> {
  if (reply.finish === 'refused') return { ok: false, reason: 'the model refused' }
  if (reply.finish === 'truncated') return { ok: false, reason: 'it was cut off for its length' }
  if (json === undefined) return { ok: false, reason: 'it holds no valid JSON object' }
  const { data, error } = schema.safeParse(json)
  if (!error) return { ok: true, value: data }
  const issues = error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join('.')}: ${message}`)
  return { ok: false, reason: issues.join('; ') }
}

/** Talks with one role until its reply fits the schema. Nothing is guessed from one that does not. */
export async function converse<T>(scope: Scope, talk: Conversation<T>): Promise<Parsed<T>> {
  const { role, temperature, tools } = talk
  const system = tools
    ? `${talk.system}\n\n${toolInstructions(scope.effects.tools.guide)}`
    : talk.system
  const messages: Message[] = []
  let sent: Message[] = [
    { role: 'system', parts: [text(system)] },
    { role: 'user', parts: talk.user },
  ]
  let repairs = 0
  for (let turn = 1; ; turn++) {
    const here = scope.at('turn', turn)
    messages.push(...sent)
    // A grammar stops a model from thinking first, so it is kept for one that needs repair.
    const schema = repairs > 0 ? grammarOf(talk.schema) : undefined
    const request = { role, temperature, messages: [...messages], schema }
    const reply = await here.step(request, modelReplySchema, () => scope.effects.complete(request))
    here.emit({ kind: 'model-call', role, temperature, sent, reply })
    // Some endpoints refuse an empty message.
    messages.push({ role: 'assistant', parts: [text(reply.text || '(no reply)')] })

    const json = replyJson(reply.text)
    const parsed = parseReply(reply, json, talk.schema)
    if (parsed.ok) return parsed

    const call = toolRequestSchema.safeParse(json).data
    if (call && tools && turn < tools.turns) {
      const result = await recordTool(here.at('tool'), { ...call, automatic: false }, () =>
        scope.effects.tools.call(call.tool, call.args, tools.images),
      )
      const parts = [text(`Result of ${call.tool}: ${result.summary}`)]
      if (result.showsCrop && result.region) parts.push({ type: 'crop', region: result.region })
      if (turn + 1 === tools.turns) parts.push(text('No more tools. Give your final reply.'))
      sent = [{ role: 'user', parts }]
      continue
    }

    const reason = call ? 'it calls a tool when none is left to call' : parsed.reason
    if (repairs++ === REPAIRS) {
      return { ok: false, reason: `No usable reply after ${REPAIRS} repair requests: ${reason}.` }
    }
    const repair = `That reply cannot be used: ${reason}. Send it again as one JSON object of the form described.`
    sent = [{ role: 'user', parts: [text(repair)] }]
  }
}
