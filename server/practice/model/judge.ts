import { sectionOf, type Role } from './call'
import { figureShown, knownAs, questionAsked } from './recognise'
import { roundOf } from './repertoire'

export const judge: Role = (call) => {
  const figure = figureShown(call)
  const question = questionAsked(figure, call)
  const { complaint, facts } = question
  const seed = knownAs(figure, sectionOf(call.text, 'seed'))
  const flaw = question.flaw ?? (roundOf(question) > roundOf(seed) ? undefined : 'too-easy')
  const finding = (failsOn: typeof flaw, reason: string, otherwise = complaint) =>
    flaw === failsOn ? { reason: otherwise, pass: false } : { reason, pass: true }
  return {
    json: {
      grounded: finding(
        'ungrounded',
        'All that it refers to is visible in the figure or stated in the question.',
      ),
      consistent: finding(
        'inconsistent',
        'Nothing in it contradicts the figure, and it has one answer.',
      ),
      harder: finding(
        'too-easy',
        `It combines ${facts.length} values over several steps, which the seed does not ask for.`,
        'It takes no more steps than the seed.',
      ),
    },
  }
}
