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

type Asked = Pick<TrainingRecord, 'question' | 'choices' | 'contract'> & {
  images: readonly unknown[]
}

/** What a student is asked, in an export and in a rollout alike. It holds no image placeholder. */
export function exerciseText({ question, choices, contract, images }: Asked): string {
  const instruction = `${answerFormat(contract)} Reason step by step, then put the final answer in \\boxed{}.`
  return [
    neutraliseQuestion(question, images.length),
    neutralise([...optionLines(choices), '', instruction].join('\n'), images.length),
  ].join('\n')
}

/** The user's turn: one `<image>` for each image, then the exercise. */
export const promptOf = (row: Asked): string =>
  '<image>'.repeat(row.images.length) + exerciseText(row)

/** A box is already in maths mode, so the label's own dollar signs or box come off. */
export function labelOf({ label, images }: TrainingRecord): string {
  const wrapped = /^\$\$?([^$]+)\$\$?$|^\\boxed\{([^{}]+)\}$/.exec(label.trim())
  return neutralise(wrapped?.[1] ?? wrapped?.[2] ?? label, images.length).trim()
}

/** The assistant's turn. */
export const replyOf = (row: TrainingRecord): string =>
  `${neutralise(row.rationale ?? '', row.images.length).trim()}\n\n\\boxed{${labelOf(row)}}`
