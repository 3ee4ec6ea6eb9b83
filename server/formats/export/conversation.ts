import { answerFormat } from '@/core/answers'
import { optionLetter } from '@/core/protocol/problem'
import { areOnlyLetters } from '../letters'
import type { TrainingRecord } from '../records'
import { neutralise, neutraliseQuestion } from './placeholders'

function optionLines(choices: readonly string[]): string[] {
  return areOnlyLetters(choices)
    ? [`Options: ${choices.map((_, index) => optionLetter(index)).join(', ')}`]
    : choices.map((choice, index) => `${optionLetter(index)}. ${choice}`)
}

/** The user's turn: one `<image>` for each image and none elsewhere, then the question. */
export function promptOf({ question, choices, contract, images }: TrainingRecord): string {
  const instruction = `${answerFormat(contract)} Reason step by step, then put the final answer in \\boxed{}.`
  return [
    '<image>'.repeat(images.length) + neutraliseQuestion(question, images.length),
    neutralise([...optionLines(choices), '', instruction].join('\n'), images.length),
  ].join('\n')
}

/** A box is already in maths mode, so the label's own dollar signs or box come off. */
export function labelOf({ label, images }: TrainingRecord): string {
  const wrapped = /^\$\$?([^$]+)\$\$?$|^\\boxed\{([^{}]+)\}$/.exec(label.trim())
  return neutralise(wrapped?.[1] ?? wrapped?.[2] ?? label, images.length).trim()
}

/** The assistant's turn. */
export const replyOf = (row: TrainingRecord): string =>
  `${neutralise(row.rationale ?? '', row.images.length).trim()}\n\n\\boxed{${labelOf(row)}}`
