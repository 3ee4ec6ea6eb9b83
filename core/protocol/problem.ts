import type { Contract } from '@/core/answers'
import { text, type Part } from '@/core/trace/model'
import type { ImageRef } from '@/core/trace/region'

/** What a role may see of a seed or a sample. It has no field for an answer, by design. */
export interface Problem {
  question: string
  choices: readonly string[]
  images: readonly ImageRef[]
  contract: Contract
}

export const optionLetter = (index: number): string => String.fromCharCode(65 + index)

/** Fences in text that we did not write, so that it cannot end its own section. */
export const section = (tag: string, body: string): string =>
  `<${tag}>\n${body.replaceAll(`</${tag}>`, `< /${tag}>`)}\n</${tag}>`

export function questionText(
  { question, choices }: Pick<Problem, 'question' | 'choices'>,
  tag = 'question',
): string {
  const options = choices.map((choice, index) => `${optionLetter(index)}. ${choice}`).join('\n')
  return section(tag, question) + (options && `\n${section(`${tag}-options`, options)}`)
}

/** Images come first, so that an endpoint can reuse the prefix between calls on one sample. */
export const withImages = (images: readonly ImageRef[], ...lines: string[]): Part[] => [
  ...images.flatMap(({ hash }, index): Part[] => [
    ...(images.length > 1 ? [text(`Image ${index + 1}:`)] : []),
    { type: 'image', image: hash },
  ]),
  text(lines.join('\n')),
]
