import { expect, test } from 'vitest'
import { standingOf } from '@/core/review/standing'
import { ocrObjection } from './ocr-objection'

function objection(value, words, status = 'confirmed') {
  const marks = words.map((label) => ({ label }))
  return ocrObjection([{ kind: 'tool-call', path: 'evidence/1/ocr', result: { marks } }], {
    evidence: [{ path: 'evidence/1', status, claim: { what: 'label', value } }],
  })
}

test.each([
  ['42', ['47']],
  ['42%', ['March', '47%']],
  ['19', ['20']],
  ['13', ['113']],
  ['113', ['13']],
  ['3', ['-3']],
  ['375', ['37.5']],
])('a cited %s is doubted where OCR reads %j', (value, words) => {
  expect(objection(value, words)).toBe(
    `OCR reads ${words.at(-1)} where a solver saw ${value} (label).`,
  )
})

test.each([
  ['agrees', '42', ['42°']],
  ['is silent', '42', []],
  ['sees several numbers', '42', ['47', '12']],
  ['sees a year beside a count', '5', ['2019']],
  ['sees a tick beside an estimate', '37', ['40']],
  ['sees more decimals', '1.3', ['1.33']],
  ['may have lost a point', '5.1', ['51']],
  ['may have lost a sign', '-1', ['1']],
  ['sees a number beside a word', 'blue', ['47']],
])('there is no doubt where OCR %s', (_, value, words) => {
  expect(objection(value, words)).toBeUndefined()
})

test('OCR adds nothing where the reader has already objected', () => {
  expect(objection('42', ['47'], 'contradicted')).toBeUndefined()
})

test('the doubt holds a sample through a re-run, until a reviewer who saw it accepts', () => {
  const attempt = (id, secondLook) => ({ id, verdict: 'accepted', answer: '42', secondLook })
  const attempts = [attempt(1, ['ocr-disagrees']), attempt(2, [])]
  const stand = (reviews) =>
    standingOf({ contract: { kind: 'number' }, supplied: null, attempts, reviews })
  expect(stand([])).toMatchObject({ state: 'held', doubts: ['ocr-disagrees'] })
  const accept = { id: 'a', attemptId: 2, decision: 'accept', answer: '42', undoes: null }
  expect(stand([{ ...accept, shownDoubts: ['ocr-disagrees'] }]).state).toBe('in')
})
