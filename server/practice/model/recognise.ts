import { InputError } from '@/core/errors'
import type { Figure } from '../figures/kinds'
import { optionsOf, sectionOf, type Call } from './call'
import { followUpsOf } from './follow-ups'
import { repertoireOf, type Known } from './repertoire'

const CONNECT =
  'To connect a real model, open Settings in the app, or set OPENAI_BASE_URL, OPENAI_API_KEY and VERIEVOL_MODEL.'

export const notMine = (what: 'figures' | 'questions'): InputError =>
  new InputError(
    `This is the simulated practice model, which knows only its own ${what}. ${CONNECT}`,
  )

export function figureShown({ sources }: Pick<Call, 'sources'>): Figure {
  const found = sources.length === 1 && sources[0]!.find(({ whole }) => whole)
  if (!found) throw notMine('figures')
  return found.figure
}

/** A follow-up begins with the text of the question that it follows. */
export function knownAs(
  figure: Figure,
  text: string,
  among = repertoireOf(figure),
): Known | undefined {
  const exact = among.find((question) => question.text === text)
  const stem = among.find((question) => !question.flaw && text.startsWith(`${question.text} `))
  return exact ?? (stem && knownAs(figure, text, followUpsOf(figure, stem)))
}

/** The question of a request, with the options as the request orders them. */
export function questionAsked(figure: Figure, { text }: Call): Known {
  const known = knownAs(figure, sectionOf(text, 'question'))
  if (!known) throw notMine('questions')
  return { ...known, choices: optionsOf(text) }
}
