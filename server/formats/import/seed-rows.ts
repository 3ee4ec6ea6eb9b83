import { isInputError } from '@/core/errors'
import { contentKey } from '../identity'
import type { ImportRecord, JsonObject } from '../records'
import { answerLetter, usualStyle } from './answer-letter'
import { answerCell, choicesCell, imagesCell, textCell } from './cells'
import { chooseColumns, hasQuestions, splitRow } from './columns'
import { seedImages, UNNAMED_IMAGE } from './images'
import type { Importer, Source } from './importer'
import { recordsByLine } from './json-lines'
import { tidyProblem } from './options'

/** Turns the rows of any table into seeds, whatever file they come from. */
function seedReader({ head, map, images }: Source): (row: JsonObject) => Promise<ImportRecord> {
  const columns = chooseColumns(head, map)

  function readText(row: JsonObject) {
    const { cells, extra } = splitRow(row, columns)
    const answer = answerCell(cells.answer)
    const problem = tidyProblem({
      question: textCell(cells.question, 'question'),
      choices: choicesCell(cells.choices),
      context: textCell(cells.context ?? '', 'context'),
      answer,
    })
    return { ...problem, answer, cells, extra }
  }

  const style = usualStyle(
    head.flatMap((row) => {
      try {
        const { answer, choices } = readText(row)
        return answer !== null && choices.length > 0 ? [{ answer, choices }] : []
      } catch (error) {
        if (isInputError(error)) return []
        throw error
      }
    }),
  )

  return async (row) => {
    const { question, choices, answer, cells, extra } = readText(row)
    const names = imagesCell(cells.images)
    const text = {
      // Not the line number, or a line added above would make every later row new.
      sourceId: textCell(cells.sourceId ?? contentKey([question, names]).slice(0, 12), 'id').trim(),
      question,
      choices,
      answer: answer !== null && choices.length > 0 ? answerLetter(answer, choices, style) : answer,
      licence: cells.licence === null ? null : [cells.licence].flat().map(licenceText).join(', '),
      extra,
    }
    const pictures =
      names.length > 0
        ? seedImages(names, await images.find(names))
        : { images: [], missingImages: [UNNAMED_IMAGE] }
    return { seed: { ...text, ...pictures } }
  }
}

const licenceText = (value: unknown) =>
  typeof value === 'string' ? value.trim() : JSON.stringify(value)

export const jsonlSeeds: Importer = {
  name: 'jsonl',
  mappable: true,
  recognises: ({ head }) => hasQuestions(head),
  read: (source) => recordsByLine(source.path, seedReader(source)),
}
