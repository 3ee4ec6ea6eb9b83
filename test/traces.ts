import { thresholdsSchema } from '@/core/run-settings'
import { answerGate } from '@/core/verify/answer-gate'

export const NUMBER = { kind: 'number' } as const

const region = { image: 'a'.repeat(64), left: 0, top: 0, right: 9, bottom: 9 }
const claim = { what: 'the label', value: '7', region }

/** The trace of a look-up whose answer is 7, with the checks that the default gate gives it. */
export function lookUpTrace({
  solvers = [0.9, 0.9],
  answers = [] as string[],
  verifier = 0.9 as number | null,
  outcome = 'unrefuted',
  status = 'confirmed',
} = {}) {
  const report = { answer: '7', outcome, confidence: verifier, summary: '', program: null }
  const events = [
    ...solvers.map((confidence, at) => ({
      kind: 'hypothesis',
      path: `solver/${at}`,
      status: 'answered',
      answer: answers[at] ?? '7',
      reasoning: 'It reads 7.',
      confidence,
      evidence: [claim],
    })),
    {
      kind: 'evidence-check',
      path: 'evidence/1',
      citedBy: [],
      claim,
      crop: region,
      read: '7',
      by: 'ocr',
      status,
    },
    verifier !== null && {
      kind: 'verifier-report',
      path: 'verifier/1',
      ...report,
      counterEvidence: [],
      quantities: [],
    },
  ].filter(Boolean)
  const checks = answerGate(events, NUMBER, thresholdsSchema.parse({}))
  return [
    ...events,
    ...checks.map((check) => ({ kind: 'check', path: `gate/${check.name}`, ...check })),
  ]
}
