import { seededRandom } from '@/core/random'
import { imageOf } from './figure-image'
import { figureOf, kinds } from './figures/kinds'
import { trueAnswer } from './figures/question'

export interface PracticeSeed {
  sourceId: string
  question: string
  choices: string[]
  /** The letter, where there are choices. */
  answer: string
  image: Buffer
  topic: string
}

/** Ids count up from a start in the lower half of their range, at the first kind. */
const firstId = (seed: number) =>
  seededRandom('practice', seed).int(0, Math.floor(2 ** 31 / kinds.length)) * kinds.length

/** Figures drawn ahead, since sharp rasterises on threads of its own. */
const AHEAD = 4

/** Drawn figures, each with an easy question. A larger count extends a smaller one. */
export async function* practiceSeeds({
  count,
  seed,
}: {
  count: number
  seed: number
}): AsyncGenerator<PracticeSeed> {
  const first = firstId(seed)
  for (let done = 0; done < count; done += AHEAD) {
    const length = Math.min(AHEAD, count - done)
    yield* await Promise.all(Array.from({ length }, (_, index) => seedOf(first + done + index)))
  }
}

async function seedOf(id: number): Promise<PracticeSeed> {
  const figure = figureOf(id)
  const question = seededRandom('seed question', id).pick(figure.easy)
  return {
    sourceId: `practice-${id.toString(16).padStart(8, '0')}`,
    question: question.text,
    choices: question.choices,
    answer: trueAnswer(question),
    image: await imageOf(figure),
    topic: figure.kind.name,
  }
}
