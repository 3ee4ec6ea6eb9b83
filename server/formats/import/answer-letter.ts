import { InputError } from '@/core/errors'
import { optionLetter } from '@/core/protocol/problem'
import { indexOfLetter } from '../letters'
import { bare } from './options'

/** How a file names the right option. */
export type AnswerStyle = 'letter' | 'text' | 'position'

/** A spreadsheet writes 12 as 12.0, and 2.50 as 2.5. */
const asNumber = (text: string) => (/^-?\d{1,12}(\.\d+)?$/.test(text) ? `${Number(text)}` : text)

/** The option whose text an answer gives, alone or after that option's own letter; else -1. */
export function indexOfText(answer: string, choices: readonly string[]): number {
  const exact = choices.indexOf(answer)
  if (exact >= 0) return exact
  const [, letter, afterLetter] = /^\(?([A-Z])[.:)]\s+(.+)$/s.exec(answer) ?? []
  const given = (index: number) => (letter === optionLetter(index) ? (afterLetter ?? '') : answer)
  const find = (plain: (text: string) => string) =>
    choices.findIndex((choice, index) => plain(choice) === plain(given(index)))
  // Case last, since it can tell two options apart, as it does "Mg" and "mg".
  const readings = [bare, (text: string) => bare(text).toLowerCase(), asNumber]
  return readings.map(find).find((index) => index >= 0) ?? -1
}

function stylesThatFit(answer: string, choices: readonly string[]): AnswerStyle[] {
  const fits: Record<AnswerStyle, boolean> = {
    letter: choices[indexOfLetter(answer)] !== undefined,
    text: indexOfText(answer, choices) >= 0,
    position: /^\d+(\.0)?$/.test(answer) && Number(answer) <= choices.length,
  }
  return (['letter', 'text', 'position'] as const).filter((style) => fits[style])
}

/** The style of most of the rows that can be read in only one way. */
export function usualStyle(
  rows: readonly { answer: string; choices: readonly string[] }[],
): AnswerStyle | undefined {
  const clear = rows
    .map(({ answer, choices }) => stylesThatFit(answer, choices))
    .filter((styles) => styles.length === 1)
    .flat()
  return [...new Set(clear)].find(
    (style) => clear.filter((other) => other === style).length > clear.length * 0.8,
  )
}

/** The letter of the option that a supplied answer names. It never guesses between two options. */
export function answerLetter(
  answer: string,
  choices: readonly string[],
  usual: AnswerStyle | undefined,
): string {
  const styles = stylesThatFit(answer, choices)
  const [byLetter, byText] = [indexOfLetter(answer), indexOfText(answer, choices)]
  const quoted = `The answer "${answer.slice(0, 80)}"`
  if (styles.length === 0) throw new InputError(`${quoted} is none of the options.`)
  if (styles.includes('position') && (usual === 'position' || styles.length === 1))
    throw new InputError(
      `${quoted} looks like an option's position, which may count from 0 or 1. Give its letter.`,
    )
  if (!styles.includes('letter')) return optionLetter(byText)
  if (byText < 0 || byText === byLetter || usual === 'letter') return optionLetter(byLetter)
  if (usual === 'text') return optionLetter(byText)
  throw new InputError(
    `${quoted} is the letter of one option and the text of another. Write both, as in "${optionLetter(byLetter)}. ${choices[byLetter]}".`,
  )
}
