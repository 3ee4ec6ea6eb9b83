import { InputError } from '@/core/errors'
import { optionLetter } from '@/core/protocol/problem'
import { areOnlyLetters, indexOfLetter, MAX_CHOICES } from '../letters'
import { MAX_TEXT_LENGTH } from './limits'

export interface Problem {
  question: string
  choices: string[]
}

const MARKER = /(?<=^|[\s;,:：?？])(?:[(（]([A-Z])[)）]|([A-Z])(?:[.:)](?=\s)|[．、]))/g
/** A line after the options that belongs to the question, not to the last of them. */
const AFTERWORD = /^\n.*(?:answer|letter|option|choice|select|<image|选|答)/is
const HEADING = /(?:\b(?:answer )?(?:choices?|options?)|选项)[:：]$/i

/** A question that ends in options lettered from A, taken apart; null if it does not. */
function splitOptions(text: string): (Problem & { announced: boolean }) | null {
  const markers = [...text.matchAll(MARKER)]
  const start = markers.findLastIndex((marker) => (marker[1] ?? marker[2]) === 'A')
  const run = start < 0 ? [] : markers.slice(start)
  const inOrder = run.every((marker, index) => (marker[1] ?? marker[2]) === optionLetter(index))
  if (run.length < 2 || !inOrder) return null

  const lineEnd = text.indexOf('\n', run.at(-1)?.index)
  const end = lineEnd >= 0 && AFTERWORD.test(text.slice(lineEnd)) ? lineEnd : text.length
  const choices = run.map((marker, index) =>
    text
      .slice(marker.index + marker[0].length, run[index + 1]?.index ?? end)
      .trim()
      .replace(/[;,]$/, ''),
  )
  // More lines or a question after the last one: these were statements, or prose about points.
  if (choices.some((choice) => !choice || /[\n?？]/.test(choice))) return null

  const before = text.slice(0, run[0]?.index)
  const stem = before.trimEnd()
  const announced = HEADING.test(stem)
  const apart = !stem || /[?？:：]$/.test(stem) || before.slice(stem.length).includes('\n')
  const question = stem.replace(HEADING, '').trimEnd()
  return apart ? { question: question && question + text.slice(end), choices, announced } : null
}

/** The options of one string, such as `A. 11; B. 20`. */
export function letteredOptions(text: string): string[] | null {
  const split = splitOptions(text)
  return split && !split.question ? split.choices : null
}

function withoutLetters(choices: readonly string[]): string[] {
  const parts = choices.map((choice) => /^\(?([A-Z])[.:)]\s+(\S[^]*)$/.exec(choice))
  const lettered =
    parts.length > 1 && parts.every((part, index) => part?.[1] === optionLetter(index))
  return lettered ? parts.map((part) => part?.[2] ?? '') : [...choices]
}

/** An option without the marks that vary between two printings of it. */
export const bare = (text: string): string =>
  text.replaceAll('$', '').trim().replace(/\s+/g, ' ').replace(/\.$/, '')

export function checkSize({ question, choices }: Problem): void {
  if (!question.trim()) throw new InputError('The question is empty.')
  if (choices.length > MAX_CHOICES)
    throw new InputError(`There are ${choices.length} options, and the limit is ${MAX_CHOICES}.`)
  if (choices.reduce((sum, { length }) => sum + length, question.length) > MAX_TEXT_LENGTH)
    throw new InputError(
      `The question is longer than the limit of ${MAX_TEXT_LENGTH.toLocaleString('en')} characters.`,
    )
}

/**
 * Leaves the options in one place, `choices`, and in the order given, so that a letter means one
 * thing and no prompt lists them twice. The context follows the question, where solvers see it.
 */
export function tidyProblem(
  given: Problem & { answer?: string | null; context?: string | null },
): Problem {
  checkSize(given)
  let { question } = given
  let choices = withoutLetters(given.choices.map((choice) => choice.trim()))

  // Twice, since some sources append the options to a question that already lists them.
  for (let round = 0; round < 2; round++) {
    const listed = splitOptions(question)
    if (!listed?.question) break
    const [ours, theirs] = [choices.map(bare), listed.choices.map(bare)]
    if (choices.length === 0) {
      // Without a heading or a letter for an answer, (A) and (B) may be the parts of a problem.
      if (!listed.announced && !listed.choices[indexOfLetter(given.answer ?? '')]) break
      choices = listed.choices
    } else if (areOnlyLetters(choices) && choices.length === theirs.length) {
      choices = listed.choices
    } else if (ours.join('\n').toLowerCase() !== theirs.join('\n').toLowerCase()) {
      if (!listed.announced && !theirs.every((choice) => ours.includes(choice))) break
      throw new InputError(
        'The options in the question differ from the list of choices, so a letter means two things.',
      )
    }
    question = listed.question
  }

  const context = given.context?.trim()
  if (context) question = `${question.trimEnd()}\n\n${context}`
  checkSize({ question, choices })
  return { question, choices }
}
