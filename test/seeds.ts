import { importSeeds } from '@/server/services/import/import'
import { blankFigure, QUESTION } from './replies'

/** Seeds about the made-up rectangle, each with its own image and its number in the question. */
export function addSeeds(wb, dataset: string, count: number, answer: string | null = null) {
  async function* seeds() {
    for (let n = 1; n <= count; n++) {
      const question = `Figure ${n}. ${QUESTION}`
      yield {
        sourceId: `s${n}`,
        question,
        choices: [],
        answer,
        images: [await blankFigure(255 - n)],
      }
    }
  }
  return importSeeds(wb, dataset, seeds())
}
