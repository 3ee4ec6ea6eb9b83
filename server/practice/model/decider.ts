import { sectionOf, sections, type Role } from './call'
import { confidence } from './draws'
import { OWN_ANSWER } from './verifier'

type Ruling = [action: 'keep' | 'revise' | 'rethink', assessment: string, answer?: string]

/** Weighs the dispute as it is written. Like a real decider, it cannot know what the figure shows. */
function rule(text: string): Ruling {
  const leading = sectionOf(text, 'leading-answer')
  const objections = sectionOf(text, 'objections')
  const [hypothesis = '', ...rivals] = sections(text, 'hypothesis')
  const refuted = hypothesis.includes('\nVerifier (refuted')
  const offered = refuted ? OWN_ANSWER.exec(hypothesis)?.[1] : undefined
  const crop = /A solver saw (\S+) \((.{1,200})\); the crop reads (\S+)\./.exec(objections)
  const cited = /^Counter-evidence: (.{1,200}): (\S+)$/m.exec(hypothesis)
  const programFails = objections.includes('program fails')

  if (crop) {
    const clash = `The leading answer takes the ${crop[2]} as ${crop[1]}, but a separate reading of the crop gives ${crop[3]}.`
    return offered
      ? [
          'revise',
          `${clash} The verifier read the same, and its working from there is sound, so the answer should be ${offered}.`,
          offered,
        ]
      : [
          'rethink',
          `${clash} The verifier did not notice this, so neither its check nor the solvers' working can be relied on.`,
        ]
  }
  if (programFails && !cited) {
    return offered
      ? [
          'revise',
          `Nobody disputes what the figure shows, but the last step of the solvers' arithmetic is wrong: the program fails on ${leading}, and the verifier gets ${offered}.`,
          offered,
        ]
      : [
          'rethink',
          `The verifier accepts ${leading} in words while its own program fails on it. The arithmetic needs to be done again.`,
        ]
  }
  if (hypothesis.split('\nSolver (').length <= 2) {
    return [
      'rethink',
      `Only one solver stands behind ${leading}, which is too little to settle the dispute.`,
    ]
  }
  if (cited) {
    return [
      'keep',
      `The objection rests on reading the ${cited[1]} as ${cited[2]}. Two solvers read it otherwise, and no crop contradicts them, so the verifier has probably misread it.`,
    ]
  }
  return rivals.length > 0
    ? [
        'keep',
        `Two solvers reach ${leading} by the same working, and nothing that was seen in the figure speaks against it. The lone dissent does not outweigh that.`,
      ]
    : [
        'keep',
        `The verifier's doubt names no value in the figure and no faulty step. The solvers' working for ${leading} stands.`,
      ]
}

export const decider: Role = ({ text, random }) => {
  const [action, assessment, answer = null] = rule(text)
  return { json: { assessment, action, answer, confidence: confidence(random, 72, 92) } }
}
