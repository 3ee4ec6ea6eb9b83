// The pipeline with its default settings and real tools, but with no database, journal or HTTP.
import { createHash } from 'node:crypto'
import type { Contract } from '@/core/answers'
import { makeAttempt, summariseAttempt } from '@/core/attempt'
import { digestOf, readDigest } from '@/core/audit/digest'
import { bitOf } from '@/core/audit/signs'
import { scoreRollouts } from '@/core/curriculum/band'
import { rollOut } from '@/core/curriculum/rollouts'
import { evolveSeed } from '@/core/evolve/evolve-seed'
import { mixSchema } from '@/core/evolve/mix'
import { seededRandom } from '@/core/random'
import { DEFAULT_DRAWS, thresholdsSchema } from '@/core/run-settings'
import type { Message, ModelRequest } from '@/core/trace/model'
import { openScope, type Effects } from '@/core/trace/scope'
import { sameAnswer } from '@/core/verify/clusters'
import { exerciseText } from '@/server/formats/export/conversation'
import type { ImageStore } from '@/server/images/store'
import { figureOf, type Figure } from '@/server/practice/figures/kinds'
import { trueAnswer } from '@/server/practice/figures/question'
import { knownAs } from '@/server/practice/model/recognise'
import { replyOn } from '@/server/practice/model/respond'
import type { PracticeSeed } from '@/server/practice/seeds'
import { createToolbox } from '@/server/tools/toolbox'

const thresholds = thresholdsSchema.parse({})
const settings = { candidates: 3, keep: 2, rewrites: 1, thresholds, mix: mixSchema.parse({}) }

const textOf = (message?: Message) =>
  message?.parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n') ?? ''

/** The simulated model is told its figure, which it would else read from each image's watermark. */
function replyTo(figure: Figure, { messages, temperature, seed }: ModelRequest): string {
  const opening = messages.find(({ role }) => role === 'user')!
  const sources = opening.parts.flatMap(({ type }) =>
    type === 'text' ? [] : [[{ figure, whole: type === 'image' }]],
  )
  return replyOn(sources, {
    system: textOf(messages.find(({ role }) => role === 'system')),
    text: textOf(opening),
    turn: messages.filter(({ role }) => role === 'assistant').length,
    temperature,
    seed,
  })
}

export function practiceRun() {
  const files = new Map<string, Buffer>()
  const tools = createToolbox({ get: async (hash) => files.get(hash)! } as ImageStore)

  /** Evolves, verifies and rolls out a seed. Gives its accepted labels' signs, and the truth. */
  async function labelsOf({ sourceId, question, choices, image }: PracticeSeed) {
    const figure = figureOf(parseInt(sourceId.slice(-8), 16))
    const hash = createHash('sha256').update(image).digest('hex')
    files.set(hash, image)
    const images = [{ hash, width: figure.canvas.width, height: figure.canvas.height }]
    const effects: Effects = {
      journal: { step: (_path, _request, _schema, effect) => effect() },
      complete: async (request) => ({ text: replyTo(figure, request), simulated: true }),
      tools,
    }
    const contract: Contract =
      choices.length > 0 ? { kind: 'choice', choices } : { kind: knownAs(figure, question)!.form }
    const { questions } = await evolveSeed(
      openScope(effects),
      { question, choices, images, contract },
      {
        ...settings,
        customOperators: [],
        twinOf: async () => null,
        random: seededRandom(sourceId),
      },
    )
    const labels = []
    for (const { problem, events } of questions.filter(({ passed }) => passed)) {
      const { question, contract } = problem
      const choices = [...problem.choices]
      const scope = openScope(effects, [...events])
      await makeAttempt(scope, problem, thresholds)
      const attempt = summariseAttempt(scope.events, contract)
      if (attempt.verdict !== 'accepted') continue
      const label = attempt.answer!
      const exercise = { prompt: exerciseText({ ...problem, choices }), images, contract, label }
      const { answers } = await rollOut(openScope(effects), exercise, DEFAULT_DRAWS, question)
      const { pattern } = readDigest(digestOf(attempt, scope.events, contract)!)
      const isUnreached = scoreRollouts(answers, label, contract).passRate === 0
      labels.push({
        pattern: pattern | (isUnreached ? bitOf('unreached') : 0),
        isRight: sameAnswer(
          label,
          trueAnswer({ ...knownAs(figure, question)!, choices }),
          contract,
        ),
      })
    }
    files.delete(hash)
    return labels
  }
  return { labelsOf, close: tools.close }
}
