import { InputError } from '@/core/errors'
import type { Json, JsonObject } from '../../records'
import { isObject, unquoteJson } from '../json'
import type { SplitRow } from './split-row'

const ASKERS = /^(?:human|user)$/i
const REPLIERS = /^(?:gpt|assistant|model|bot)$/i

/** A turn's text and images, whether its content is one string or a list of parts. */
function contentOf(turn: JsonObject | undefined): { text: Json; images: Json[] } {
  const content = turn?.value ?? turn?.content ?? null
  if (!Array.isArray(content)) return { text: content, images: [] }
  const parts = content.filter(isObject)
  return {
    text: parts.flatMap(({ text }) => (typeof text === 'string' ? text : [])).join('\n'),
    images: parts.flatMap((part) => part.image_url ?? part.image ?? part.url ?? part.path ?? []),
  }
}

const speakerOf = (turn: JsonObject) => {
  const speaker = turn.from ?? turn.role
  return typeof speaker === 'string' ? speaker : ''
}

/** The text of a reply that may come as a list of turns. */
export const replyText = (cell: Json): Json =>
  Array.isArray(cell) ? contentOf(cell.findLast(isObject)).text : cell

/** Several questions on the same images, each with its reply and its own of the row's ratings. */
function separatePairs(row: SplitRow, pairs: readonly JsonObject[]): SplitRow[] {
  return pairs.map((pair, index) => {
    const own = ([name, cell]: [string, Json]) => {
      if (name === row.from.conversation) return [name, [pair]]
      const isPerPair = name.endsWith('_ratings') && Array.isArray(cell)
      return [name, isPerPair && cell.length === pairs.length ? [cell[index]] : cell]
    }
    const { sourceId } = row.cells
    return {
      from: row.from,
      cells: {
        ...row.cells,
        sourceId:
          sourceId !== null && pairs.length > 1 ? `${sourceId as string}#${index + 1}` : sourceId,
        question: pair.user ?? null,
        reply: pair.assistant ?? null,
      },
      extra: Object.fromEntries(Object.entries(row.extra).map(own)) as JsonObject,
    }
  })
}

/** Later turns lean on earlier ones, so only the first exchange can stand as a problem. */
function firstExchange(row: SplitRow, turns: readonly JsonObject[], note: (text: string) => void) {
  const asking = turns.filter((turn) => ASKERS.test(speakerOf(turn)))
  if (!asking[0]) throw new InputError('The conversation has no turn by a user.')
  if (asking.length > 1)
    note(
      'Of a conversation with several questions, the first is the seed. The rest are kept with it.',
    )
  const asked = contentOf(asking[0])
  const next = turns[turns.indexOf(asking[0]) + 1]
  const reply = next && REPLIERS.test(speakerOf(next)) ? contentOf(next).text : null
  const images = row.cells.images ?? asked.images
  // Each <image> takes the next of the row's images, so those of later turns are not this one's.
  const tagsIn = (turn: JsonObject) =>
    `${contentOf(turn).text as string}`.split('<image>').length - 1
  const [own, all] = [tagsIn(asking[0]), turns.reduce((sum, turn) => sum + tagsIn(turn), 0)]
  const isShared = Array.isArray(images) && own > 0 && images.length === all

  const column = row.from.conversation ?? row.from.question!
  const words = turns.map((turn) => ({ role: speakerOf(turn), content: contentOf(turn).text }))
  return {
    from: row.from,
    cells: {
      ...row.cells,
      question: asked.text,
      reply: row.cells.reply ?? reply,
      images: isShared ? images.slice(0, own) : images,
    },
    extra: { ...row.extra, [column]: asked.images.length > 0 ? words : [...turns] },
  }
}

/** The problems of a row: itself, or those that its conversation holds. */
export function problemsIn(row: SplitRow, note: (text: string) => void): SplitRow[] {
  const { question, conversation } = row.cells
  const given = unquoteJson(question ?? conversation)
  if (!Array.isArray(given) || given.length === 0 || !given.every(isObject)) {
    if (question === null && conversation !== null)
      throw new InputError('The conversation is not a list of turns.')
    return [row]
  }
  return given.every((turn) => 'user' in turn)
    ? separatePairs(row, given)
    : [firstExchange(row, given, note)]
}
