import { z } from 'zod'
import { contractKinds, contractKindSchema } from '@/core/answers'
import { converse } from '@/core/protocol/converse'
import { confidenceField } from '@/core/protocol/fields'
import { questionText, section, withImages, type Problem } from '@/core/protocol/problem'
import { wholeImage } from '@/core/trace/region'
import { recordTool, together, type Scope } from '@/core/trace/scope'
import type { ToolResult } from '@/core/trace/tool'
import { routeNames, routes, type RouteName } from './routes'
import { topicNames, topics, type TopicName } from './topics'

/** The tools look at this many of a seed's images. The router sees them all. */
const SURVEYED_IMAGES = 4

export const ROUTER_PROMPT = `You are the router. Classify an image and its question, so that a harder question can be written for it. Do not answer the question. The OCR and layout notes come from simple tools that miss much: trust the image over them.
Reply with one JSON object:
{"sketch": string, "route": string, "topic": string, "answerType": string, "tools": [string], "confidence": 0 to 1}
- sketch: one or two sentences on the labels, values and structure that a question could use.
- route, by what the image shows:
${routeNames.map((name) => `  ${name}: ${routes[name].shows}`).join('\n')}
- topic, by what the question is about:
${topicNames.map((name) => `  ${name}: ${topics[name].shows}`).join('\n')}
- answerType: the form of this question's answer, one of ${contractKinds.join(', ')}.
- tools: those of crop, ocr, measure and python that would help to check an answer.
- confidence: the chance that the route fits.`

export const CAPTION_PROMPT = `You are a captioner. Describe the images in a short paragraph: what kind of figure each is, its parts, and the text in it.
Reply with one JSON object: {"caption": string}`

const tagSchema = z.object({
  sketch: z.string(),
  route: z.enum(routeNames),
  topic: z.enum(topicNames),
  answerType: contractKindSchema,
  tools: z.array(z.string()).default([]),
  confidence: confidenceField,
})

export interface Routing {
  route: RouteName
  topic: TopicName
  sketch: string
}

/** What OCR reads in each image, and where its shapes lie. */
async function survey(scope: Scope, { images }: Problem): Promise<string[]> {
  const { tools } = scope.effects
  const notes = images.slice(0, SURVEYED_IMAGES).flatMap((image, index) => {
    const args = { region: { image: index + 1 } }
    const note = async (tag: string, tool: string, effect: () => Promise<ToolResult>) => {
      const call = { tool, args, automatic: true }
      const { summary } = await recordTool(scope.at(tag, index + 1), call, effect)
      return section(tag, `Image ${index + 1}: ${summary}`)
    }
    return [
      note('ocr', 'ocr', () => tools.readText(wholeImage(image))),
      note('layout', 'components', () => tools.call('components', args, images)),
    ]
  })
  return together(notes)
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
  const notes = await survey(scope, seed)
  let tag = await classify(scope, seed, ...notes)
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
        (await classify(
          scope.at('retry'),
          seed,
          ...notes,
          section('caption', caption.value.caption),
        )) ?? tag
    }
  }
  const untagged = {
    topic: 'Analysis' as const,
    answerType: seed.contract.kind,
    tools: [],
    sketch: '',
    confidence: 0,
  }
  const route = tag && tag.confidence >= minimum ? tag.route : 'generic'
  return scope.emit({ kind: 'route', ...(tag ?? untagged), route })
}
