import fc from 'fast-check'
import { expect, test } from 'vitest'
import { standingOf } from './standing'

/** `accepted 5` is an attempt; `accept 5`, `b: reject 5` and `undo` are reviews of the last one. */
function standing(history: string, changes = {}) {
  const attempts = []
  const reviews = []
  for (const step of history.split(', ')) {
    const [, reviewer = 'a', word, answer = null, seen] =
      /^(?:(\w): )?([\w-]+)(?: (\S+))?(?: seeing (\S+))?$/.exec(step)
    if (/^(accepted|rejected|failed|pending)$/.test(word)) {
      attempts.push({
        id: attempts.length + 1,
        verdict: word,
        answer,
        rationale: answer && `so ${answer}`,
      })
    } else {
      const undoes = word === 'undo' ? reviews.findLast((r) => r.decision !== 'undo')?.id : null
      const shownDoubts = seen ? [seen] : []
      const review = { reviewer, decision: word, answer, rationale: null, shownDoubts, undoes }
      reviews.push({ id: `r${reviews.length}`, attemptId: attempts.length, ...review })
    }
  }
  const facts = { contract: { kind: 'number' }, supplied: null, missingImage: false }
  return standingOf({ ...facts, attempts, reviews, ...changes })
}

test.each([
  ['accepted 5', { state: 'in', answer: '5', rationale: 'so 5', overridden: false }],
  ['rejected 5', { state: 'out' }],
  ['failed', { state: 'out' }],
  ['pending', { state: 'out' }],
  ['accepted 5, accept 5', { state: 'in', overridden: false }],
  ['rejected 5, accept 5', { state: 'in', overridden: true, rationale: 'so 5' }],
  ['accepted 5, relabel 6', { state: 'in', answer: '6', overridden: true, rationale: null }],
  ['failed, relabel 6', { state: 'in', answer: '6' }],
  ['accepted 5, reject 5', { state: 'out', decision: 'reject' }],
  ['accepted 5, reject 5, undo', { state: 'in', decision: null }],
  ['accepted 5, relabel 6, reject 5, undo', { state: 'in', answer: '6' }],
  ['accepted 5, reject 5, accept 5', { state: 'in' }],
  ['accepted 5, bad-question, accepted 5', { state: 'out' }],
  ['accepted 5, accept 5, b: reject 5', { state: 'held', doubts: ['reviewers-disagree'] }],
  ['accepted 5, accept 5, b: relabel 6', { state: 'held' }],
  ['accepted 5, accept 5, b: bad-question', { state: 'held' }],
  ['accepted 5, reject 5, b: relabel 6', { state: 'in', answer: '6' }],
  ['accepted 5, failed', { state: 'in', current: { id: 1 } }],
  ['accepted 5, pending', { state: 'in', current: { id: 1 } }],
  ['failed, accepted 5', { state: 'in' }],
  ['accepted 5, accepted 5.0', { state: 'in' }],
  ['rejected 5, accepted 5', { state: 'held', doubts: ['attempts-contradict'] }],
  ['accepted 5, accepted 6', { state: 'held', doubts: ['attempts-contradict'] }],
  ['accepted 5, rejected 5', { state: 'out' }],
  ['rejected 5, accepted 5, accept 5 seeing attempts-contradict', { state: 'in', doubts: [] }],
  ['rejected 5, accepted 5, accept 5', { state: 'held' }],
  ['accepted 5, accept 5, accepted 6', { state: 'held', doubts: ['review-contradicted'] }],
  ['accepted 5, accept 5, rejected 5', { state: 'held' }],
  ['accepted 5, relabel 6, accepted 5', { state: 'held' }],
  ['accepted 5, relabel 6, accepted 6', { state: 'in', answer: '6', rationale: 'so 6' }],
  ['rejected 5, accept 5, rejected 5', { state: 'in' }],
  ['rejected 5, accept 5, accepted 5', { state: 'in' }],
  ['accepted 5, reject 5, accepted 5', { state: 'held', doubts: ['review-contradicted'] }],
])('%s', (history, expected) => {
  expect(standing(history)).toMatchObject(expected)
})

test('a conflict with the supplied answer holds a sample until a reviewer has seen it', () => {
  const supplied = { supplied: '6' }
  expect(standing('accepted 5', supplied)).toMatchObject({
    state: 'held',
    doubts: ['supplied-conflict'],
  })
  expect(standing('accepted 5, accept 5', supplied).state).toBe('held')
  expect(standing('accepted 5, accept 5 seeing supplied-conflict', supplied).state).toBe('in')
  expect(standing('accepted 5, relabel 7', supplied).state).toBe('in')
  expect(standing('accepted 8π', { supplied: '25.1327' }).state).toBe('in')
})

test('a missing image, or an answer that fails its own checker, holds an accepted sample', () => {
  expect(standing('accepted 5', { missingImage: true }).doubts).toEqual(['missing-image'])
  const contract = { kind: 'choice', choices: ['1', '2'] }
  expect(standing('accepted Z', { contract })).toMatchObject({
    state: 'held',
    doubts: ['fails-own-checker'],
  })
})

test('in any history, what is in has a backed label and a rationale that reaches it', () => {
  const attempt = fc.constantFrom('accepted 5', 'accepted 6', 'rejected 5', 'rejected 6', 'failed')
  const review = fc.constantFrom(
    'relabel 5',
    'relabel 6',
    'reject 5',
    'b: reject 6',
    'b: bad-question',
  )
  fc.assert(
    fc.property(attempt, fc.array(fc.oneof(attempt, review), { maxLength: 6 }), (first, rest) => {
      const history = [first, ...rest]
      const { state, answer, rationale } = standing(history.join(', '))
      if (state !== 'in') return
      expect([null, `so ${answer}`]).toContain(rationale)
      const ownLast = history.findLast((step) => /^(relabel|reject) /.test(step))
      if (ownLast) expect(ownLast).toBe(`relabel ${answer}`)
      else
        expect(new Set(history.filter((step) => /^(accepted|rejected)/.test(step)))).toEqual(
          new Set([`accepted ${answer}`]),
        )
      expect([`b: reject ${answer}`, 'b: bad-question']).not.toContain(
        history.findLast((step) => step.startsWith('b:')),
      )
    }),
    { seed: 1, numRuns: 1000 },
  )
})
