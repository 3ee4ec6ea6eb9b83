import type { Role } from './call'
import { figureShown, questionAsked } from './recognise'

export const judge: Role = (call) => {
  const figure = figureShown(call)
  const { flaw, complaint, facts } = questionAsked(figure, call)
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
        'It takes one reading or one short step, which is no more than the seed.',
      ),
    },
  }
}
