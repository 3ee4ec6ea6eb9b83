import { EVOLVER_PROMPT } from '@/core/evolve/evolver'
import { JUDGE_PROMPT } from '@/core/evolve/judge'
import { PROBE_PROMPT } from '@/core/evolve/probe'
import { CAPTION_PROMPT, ROUTER_PROMPT } from '@/core/evolve/router'
import { SCORER_PROMPT } from '@/core/evolve/scorer'
import { seededRandom, type Random } from '@/core/random'
import { DECIDER_PROMPT } from '@/core/verify/decider'
import { READER_PROMPT } from '@/core/verify/reader'
import { SOLVER_PROMPT } from '@/core/verify/solver'
import { ELIMINATION_PROMPT, SUBSTITUTION_PROMPT } from '@/core/verify/verifier'
import { figuresIn, type Source } from '../figure-image'
import { sectionOf, sections, type Role } from './call'
import { decider } from './decider'
import { evolver } from './evolver'
import { judge } from './judge'
import { plainReply } from './plain-call'
import { probe } from './probe'
import { rates } from './rates'
import { reader } from './reader'
import { notMine } from './recognise'
import { captioner, router } from './router'
import { scorer } from './scorer'
import { solver } from './solver'
import { eliminatingVerifier, substitutingVerifier } from './verifier'

const roles: [name: string, prompt: string, role: Role][] = [
  ['router', ROUTER_PROMPT, router],
  ['captioner', CAPTION_PROMPT, captioner],
  ['evolver', EVOLVER_PROMPT, evolver],
  ['scorer', SCORER_PROMPT, scorer],
  ['judge', JUDGE_PROMPT, judge],
  ['probe', PROBE_PROMPT, probe],
  ['solver', SOLVER_PROMPT, solver],
  ['verifier', SUBSTITUTION_PROMPT, substitutingVerifier],
  ['verifier', ELIMINATION_PROMPT, eliminatingVerifier],
  ['reader', READER_PROMPT, reader],
  ['decider', DECIDER_PROMPT, decider],
]

export interface Conversation {
  system: string
  /** The opening user message. */
  text: string
  images: Buffer[]
  /** How many replies the model has already given. */
  turn: number
  temperature: number
  seed?: number
}

/** Ways in which models break the reply format. None of them can be parsed. */
function malformed(json: object, random: Random): string {
  const whole = JSON.stringify(json)
  return random.pick([
    whole.slice(0, Math.ceil(whole.length * 0.7)),
    whole.replaceAll('"', "'"),
    `${whole.slice(0, -1)},}`,
    'I have gone through it carefully and am fairly confident in my conclusion.',
  ])
}

/** Throws an InputError for an image or a question that is not the model's own. */
export async function respond({ images, ...conversation }: Conversation): Promise<string> {
  const sources = []
  for (const image of images) {
    const found = await figuresIn(image)
    if (found.length === 0) throw notMine('figures')
    sources.push(found)
  }
  return replyOn(sources, conversation)
}

/** The reply, once the figures in the images are known. */
export function replyOn(
  sources: Source[][],
  { system, text, turn, temperature, seed }: Omit<Conversation, 'images'>,
): string {
  if (!system && sources.length > 0) return plainReply({ text, sources, temperature }, seed)
  const [name, , role] = roles.find(([, prompt]) => system.startsWith(prompt)) ?? []
  if (!role)
    return 'I am the simulated practice model. I play only the roles of the VeriEvol pipeline, on its practice figures.'

  // By what is asked and not by how it is worded, so that mending a prompt moves no result.
  const subject = ['seed', 'rejected', 'question', 'leading-answer'].map((tag) =>
    sectionOf(text, tag),
  )
  const skill = /^Skill \((.+?)\)/m.exec(text)?.[1] ?? ''
  const key = [name!, sources[0]?.[0]?.figure.id ?? '', ...subject, skill, temperature, seed ?? '']
  // Or two candidates from one operator would be the same question.
  key.push(...sections(text, 'variety'))
  const { json, tool } = role({ text, sources, temperature, random: seededRandom('reply', ...key) })

  const manner = seededRandom('manner', ...key)
  const script = tool && manner.chance(rates.callsTool) ? [JSON.stringify(tool)] : []
  if (manner.chance(rates.malformed)) {
    script.push(malformed(json, manner))
    // An evolver that never recovers would fail its seed on every retry, since draws repeat.
    if (name !== 'evolver' && manner.chance(rates.beyondRepair))
      return script[turn] ?? script.at(-1)!
  }
  return script[turn] ?? JSON.stringify(json)
}
