import { answerFormat } from '@/core/answers'
import { optionLetter } from '@/core/protocol/problem'
import type { ReleaseRow } from '@/core/release/row'
import { areOnlyLetters } from '../letters'
import { neutralise, neutraliseQuestion } from './placeholders'

function optionLines(choices: readonly string[]): string[] {
  return areOnlyLetters(choices)
    ? [`Options: ${choices.map((_, index) => optionLetter(index)).join(', ')}`]
    : choices.map((choice, index) => `${optionLetter(index)}. ${choice}`)
}

type Asked = Pick<ReleaseRow, 'question' | 'choices' | 'contract'> & {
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
export function labelOf({ label, images }: ReleaseRow): string {
  const wrapped = /^\$\$?([^$]+)\$\$?$|^\\boxed\{([^{}]+)\}$/.exec(label.trim())
  return neutralise(wrapped?.[1] ?? wrapped?.[2] ?? label, images.length).trim()
}

function evidenceLines({ evidence }: ReleaseRow): string[] {
  const seen = evidence
    .map(({ what, value }) => `- ${[what, value].filter(Boolean).join(': ').replace(/\s+/g, ' ')}`)
    // A second box would give the reply two answers.
    .filter((line) => line.length > 2 && !/\\(?:boxed|fbox)/.test(line))
  return seen.length > 0 ? ['In the image:', ...seen, ''] : []
}

/** The assistant's turn: evidence, rationale and label, which section 3.4 all keeps for imitation. */
export function replyOf(row: ReleaseRow): string {
  const reasoning = [...evidenceLines(row), row.rationale?.trim() ?? ''].join('\n')
  return `${neutralise(reasoning, row.images.length)}\n\n\\boxed{${labelOf(row)}}`
}
