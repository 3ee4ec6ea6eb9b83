import { createHash } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import { cp, mkdir, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { allOperators, topicNames } from '@/core/evolve/operators'
import { optionLetter } from '@/core/protocol/problem'
import { seededRandom, type Random } from '@/core/random'
import type { Verdict } from '@/core/review/review'
import { checksOf, eventsOf } from '@/core/trace/events'
import { OWN_VERSION, TRACES_FORMAT } from '@/server/formats/own-files'
import { imageOf } from '@/server/practice/figure-image'
import { figureOf } from '@/server/practice/figures/kinds'
import { trueAnswer } from '@/server/practice/figures/question'
import { eventsFor, type Story } from './events'
import { chineseQuestion, englishQuestion, paragraphs } from './prose'

export interface CorpusOptions {
  count: number
  seed: number
  /** How many images the samples share. */
  images?: number
}

export const TRACES_FILE = 'traces.jsonl'
export const SOURCE_ID = /sample-\d{7}/

const OBSTACLES = [
  'verify',
  'verify',
  'consensus',
  'consensus',
  'evidence',
  'program',
  'fault',
] as const

async function drawFigure(folder: string, id: number) {
  const figure = figureOf(id)
  const bytes = await imageOf(figure)
  const hash = createHash('sha256').update(bytes).digest('hex')
  const file = `images/${hash}.png`
  await writeFile(path.join(folder, file), bytes)
  const { width, height } = figure.canvas
  const operators = allOperators().filter(({ route }) => route === figure.kind.route)
  const questions = figure.hard.map((question) => ({
    ...question,
    answer: trueAnswer(question),
    kind: question.choices.length > 0 ? ('choice' as const) : question.form,
    evidence: question.facts.slice(0, 2).map(({ what, value, box }) => ({
      what,
      value: `${value}`,
      region: {
        image: hash,
        left: Math.max(0, Math.floor(box.left)),
        top: Math.max(0, Math.floor(box.top)),
        right: Math.min(width, Math.ceil(box.right)),
        bottom: Math.min(height, Math.ceil(box.bottom)),
      },
    })),
  }))
  return { file, hash, route: figure.kind.route, easy: figure.easy, questions, operators }
}

function sampleOn(
  figure: Awaited<ReturnType<typeof drawFigure>>,
  index: number,
  random: Random,
  prose: (sentences: number) => string,
) {
  const { text, choices, answer, kind, evidence } = random.pick(figure.questions)
  const easy = random.pick(figure.easy)
  const story: Story = {
    question: random.chance(0.1) ? chineseQuestion(random) : englishQuestion(random, text),
    choices,
    answer,
    otherAnswer:
      choices.length > 0 ? optionLetter(answer === 'A' ? 1 : 0) : `${random.int(100, 999)}`,
    topic: random.pick(topicNames),
    route: figure.route,
    operator: random.pick(figure.operators).id,
    image: figure.hash,
    evidence,
    confidence: random.int(60, 99) / 100,
    obstacle: random.chance(0.35) ? random.pick(OBSTACLES) : null,
  }
  const events = eventsFor(story, random, prose)
  const checks = checksOf(events)
  const failed = story.obstacle === 'fault'
  const verdict: Verdict = failed ? 'failed' : story.obstacle ? 'rejected' : 'accepted'
  return {
    format: TRACES_FORMAT,
    version: OWN_VERSION,
    sourceId: `sample-${String(index + 1).padStart(7, '0')}`,
    question: story.question,
    choices,
    images: [figure.file],
    seed: { question: easy.text, choices: easy.choices, answer: trueAnswer(easy) },
    topic: story.topic,
    route: story.route,
    operator: story.operator,
    contract: kind === 'choice' ? { kind, choices } : { kind },
    attempt: 1,
    attemptKey: `attempt-${index + 1}`,
    verdict,
    answer: failed ? null : answer,
    rationale: failed ? null : eventsOf(events, 'hypothesis')[0]!.reasoning,
    confidence: story.obstacle ? null : story.confidence,
    reason:
      eventsOf(events, 'fault')[0]?.message ??
      checks.find(({ status }) => status === 'fail')?.reason ??
      'The solvers agree, and the verifier found no refutation.',
    checks: Object.fromEntries(checks.map(({ name, status }) => [name, status])),
    events,
  }
}

/** A line of the corpus. */
export type CorpusRow = ReturnType<typeof sampleOn>

/** What filters and searches go by. */
export type Entry = Pick<CorpusRow, 'sourceId' | 'question' | 'verdict' | 'route' | 'operator'>

async function* rows(folder: string, { count, seed, images = 300 }: CorpusOptions) {
  const random = seededRandom('corpus', seed)
  const prose = paragraphs(random)
  const first = random.int(0, 2 ** 30)
  const figures = await Promise.all(
    Array.from({ length: Math.min(count, images) }, (_, i) => drawFigure(folder, first + i)),
  )
  for (let index = 0; index < count; index++)
    yield sampleOn(figures[index % images]!, index, random, prose)
}

/** A folder that is a `traces` export by itself. */
export interface Part {
  folder: string
  /** How many rows it and the parts before it hold. */
  through: number
}

/**
 * Writes made-up samples, 10 kB each, with the shape of real ones and no meaning. With one seed, a
 * larger count extends a smaller one. Every part holds all the images.
 */
export async function writeParts(
  parts: readonly Part[],
  options: Omit<CorpusOptions, 'count'>,
): Promise<Entry[]> {
  const imagesIn = ({ folder }: Part) => path.join(folder, 'images')
  const first = parts[0]!
  await mkdir(imagesIn(first), { recursive: true })
  const all = rows(first.folder, { ...options, count: parts.at(-1)!.through })
  const entries: Entry[] = []
  async function* lines(through: number) {
    while (entries.length < through) {
      const row = (await all.next()).value!
      const { sourceId, question, verdict, route, operator } = row
      entries.push({ sourceId, question, verdict, route, operator })
      yield `${JSON.stringify(row)}\n`
    }
  }
  for (const part of parts) {
    if (part !== first) await cp(imagesIn(first), imagesIn(part), { recursive: true })
    await pipeline(
      lines(part.through),
      createWriteStream(path.join(part.folder, TRACES_FILE), { highWaterMark: 2 ** 22 }),
    )
  }
  return entries
}

export const writeCorpus = (folder: string, { count, ...options }: CorpusOptions) =>
  writeParts([{ folder, through: count }], options)
