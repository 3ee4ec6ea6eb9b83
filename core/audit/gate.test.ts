import fc from 'fast-check'
import { expect, it } from 'vitest'
import { blocks } from '@/core/trace/checks'
import { answerGate } from '@/core/verify/answer-gate'
import { finalAnswerOf } from '@/core/verify/final-answer'
import { lookUpTrace, NUMBER } from '@/test/traces'
import { digestOf, readDigest } from './digest'
import { gateSchema, passageOf } from './gate'

const storedProfile = (events, answer) =>
  readDigest(digestOf({ verdict: 'rejected', answer }, events, NUMBER)).profile

const level = fc.constantFrom(0, 0.5, 0.75, 0.8, 0.85, 0.9, 1)

it("agrees with the pipeline's gate at any thresholds", () => {
  const traces = fc.record({
    solvers: fc.array(level, { minLength: 1, maxLength: 3 }),
    answers: fc.array(fc.constantFrom('7', '7.0', '8'), { maxLength: 3 }),
    verifier: fc.option(level),
    outcome: fc.constantFrom('unrefuted', 'unrefuted', 'refuted', 'unavailable'),
    status: fc.constantFrom('confirmed', 'confirmed', 'contradicted'),
  })
  const off = fc.subarray(['evidence', 'verify', 'program', 'consensus'])
  const gates = fc.record({ solverConfidence: level, verifierConfidence: level, off })
  fc.assert(
    fc.property(traces, gates, (trace, gate) => {
      const events = lookUpTrace(trace)
      const profile = storedProfile(events, finalAnswerOf(events, NUMBER).answer)
      const checks = answerGate(events, NUMBER, gate).filter(({ name }) => !gate.off.includes(name))
      const { verdict, failed } = passageOf(profile, gate)
      expect(verdict === 'accepted').toBe(!checks.some(blocks))
      expect(new Set(failed)).toEqual(
        new Set(checks.filter(({ status }) => status === 'fail').map(({ name }) => name)),
      )
    }),
    { seed: 8, numRuns: 400 },
  )
})

it('says unknown where a stage never ran, or ran for another answer', () => {
  const verdictOf = (events, answer, off = []) =>
    passageOf(storedProfile(events, answer), gateSchema.parse({ off })).verdict
  const stopped = [{ kind: 'check', name: 'harder', status: 'fail' }]
  expect(verdictOf(stopped, null)).toBe('rejected')
  expect(verdictOf(stopped, null, ['harder'])).toBe('unknown')
  expect(verdictOf(lookUpTrace({ verifier: null }), '7')).toBe('unknown')
  expect(verdictOf(lookUpTrace(), '8')).toBe('unknown')
})
