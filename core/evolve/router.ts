import { z } from 'zod'
import { contractKinds, contractKindSchema } from '@/core/answers'
import { converse } from '@/core/protocol/converse'
import { confidenceField } from '@/core/protocol/fields'
import { questionText, section, withImages, type Problem } from '@/core/protocol/problem'
import type { Scope } from '@/core/trace/scope'
import { routeNames, routes, topics, type RouteName } from './routes'

export const ROUTER_PROMPT = `You are the router. Classify an image and its question, so that a harder question can be written for it. Do not answer the question.
Reply with one JSON object:
{"sketch": string, "route": string, "topic": string, "answerType": string, "tools": [string], "confidence": 0 to 1}
- sketch: one or two sentences on the labels, values and structure that a question could use.
- route, by what the image shows:
${routeNames.map((name) => `  ${name}: ${routes[name].shows}`).join('\n')}
- topic: one of ${topics.join(', ')}.
- answerType: one of ${contractKinds.join(', ')}.
- tools: those of crop, ocr, measure and python that would help to check an answer.
- confidence: the chance that the route fits.`

export const CAPTION_PROMPT = `You are a captioner. Describe the images in a short paragraph: what kind of figure each is, its parts, and the text in it.
Reply with one JSON object: {"caption": string}`

const tagSchema = z.object({
  sketch: z.string(),
  route: z.enum(routeNames),
  topic: z.enum(topics),
  answerType: contractKindSchema,
  tools: z.array(z.string()).default([]),
  confidence: confidenceField,
})

export interface Routing {
  route: RouteName
  topic: string
  sketch: string
}

async function classify(scope: Scope, seed: Problem, ...hints: string[]) {
  const reply = await converse(scope, {
    role: 'router',
    temperature: 0,
    system: ROUTER_PROMPT,
    user: withImages(seed.images, questionText(seed), ...hints),
    schema: tagSchema,
  })
  return reply.ok ? reply.value : null
}

/** A doubtful route is tried again with a caption, and then gives way to the generic one. */
export async function routeSeed(scope: Scope, seed: Problem, minimum: number): Promise<Routing> {
  let tag = await classify(scope, seed)
  if (tag && tag.confidence < minimum) {
    const caption = await converse(scope.at('caption'), {
      role: 'router',
      temperature: 0,
      system: CAPTION_PROMPT,
      user: withImages(seed.images, 'Describe what you see.'),
      schema: z.object({ caption: z.string().min(1) }),
    })
    if (caption.ok) {
      tag =
        (await classify(scope.at('retry'), seed, section('caption', caption.value.caption))) ?? tag
    }
  }
  const untagged = {
    topic: 'Analysis',
    answerType: seed.contract.kind,
    tools: [],
    sketch: '',
    confidence: 0,
  }
  const route = tag && tag.confidence >= minimum ? tag.route : 'generic'
  return scope.emit({ kind: 'route', ...(tag ?? untagged), route })
}
