import { isInputError } from '@/core/errors'
import { contentKey } from '../../identity'
import type { ImportRecord, Json } from '../../records'
import { answerLetter, usualStyle } from '../answer-letter'
import { answerCell, choicesCell, imagesCell, textCell, wordsCell } from '../cells'
import { checkColumns, columnsInUse, hasQuestions, matchColumns, type Columns } from '../columns'
import { seedImages } from '../images'
import type { Importer, Source, SourceRow } from '../importer'
import { tidyProblem } from '../options'
import { ifSound } from '../tables/table'
import { problemsIn, replyText } from './conversation'
import { numberReader } from './numbers'
import { withReply } from './reply-answer'
import { rowImageFinder } from './row-images'
import { splitRow, type SplitRow } from './split-row'
import { withTrace } from './trace-column'

/** A lone tag before or after the question says only that there is an image. */
const withoutTag = (question: string) =>
  question.split('<image>').length === 2
    ? question.replace(/^<image>|<image>$/, '').trim() || question
    : question

/** A spreadsheet writes the id 12 as 12.0. */
const idText = (cell: Json) =>
  textCell(cell, 'id')
    .trim()
    .replace(/^(\d+)\.0$/, '$1')

const licenceText = (value: Json) =>
  typeof value === 'string' ? value.trim() : JSON.stringify(value)

/** Turns the rows of any table into seeds, whatever file they come from. */
export async function* seedRows(source: Source, columns: Columns): AsyncGenerator<SourceRow> {
  const { head, options, note } = source
  checkColumns(head, columns)
  const number = numberReader(source)
  const imagesOf = rowImageFinder(source, columns)
  const takesReplies = !columnsInUse(head, columns).answer

  function readText({ cells }: SplitRow) {
    const listed = Array.isArray(cells.choices)
    const given = {
      question: withoutTag(wordsCell(cells.question, 'question')),
      choices: choicesCell(cells.choices).map((choice) => (listed ? number(choice) : choice)),
      context: wordsCell(cells.context ?? '', 'context'),
    }
    const reply = takesReplies && cells.answer === null ? replyText(cells.reply) : null
    if (reply !== null && typeof reply !== 'object')
      return { ...withReply(given, String(reply).trim()), isSettled: true }
    const written = answerCell(cells.answer)
    const answer = written === null || given.choices.includes(written) ? written : number(written)
    return { ...tidyProblem({ ...given, answer }), answer, isSettled: false }
  }

  const style = usualStyle(
    head.flatMap((row) => {
      const { answer, choices = [] } = ifSound(() => readText(splitRow(row, columns))) ?? {}
      return answer && choices.length > 0 ? [{ answer, choices }] : []
    }),
  )

  async function recordOf(row: SplitRow): Promise<ImportRecord> {
    const { question, choices, answer, isSettled } = readText(row)
    const { sourceId, licence, images } = row.cells
    const id = sourceId === null ? null : idText(sourceId)
    const isOption = answer !== null && choices.length > 0 && !isSettled
    const text = {
      question,
      choices,
      answer: isOption ? answerLetter(answer, choices, style) : answer,
      licence:
        licence === null ? (options.licence ?? null) : [licence].flat().map(licenceText).join(', '),
      extra: row.extra,
    }
    const names = imagesCell(images)
    const pictures = await imagesOf(names, id)
    const seed = {
      // Not the line number, or a line added above would make every later row new.
      sourceId: id ?? contentKey([question, names]).slice(0, 12),
      ...text,
      ...seedImages(pictures.names, pictures.found),
    }
    return withTrace(seed, pictures)
  }

  for await (const { row, parse } of source.rows()) {
    let problems
    try {
      problems = problemsIn(splitRow(parse(), columns), note)
    } catch (error) {
      if (!isInputError(error)) throw error
      yield { row, record: () => Promise.reject(error) }
    }
    for (const problem of problems ?? []) yield { row, record: () => recordOf(problem) }
  }
}

export const seedTable: Importer = {
  mappable: true,
  recognises: ({ head }) => hasQuestions(head),
  read: (source) => seedRows(source, matchColumns(source.head, source.options.map)),
}
