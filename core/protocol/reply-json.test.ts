import fc from 'fast-check'
import { expect, test } from 'vitest'
import { replyJson } from './reply-json'

const tex = String.raw

test.each([
  tex`\frac{1}{2} \times \boxed{3}`,
  tex`\theta \to \tan x \neq \beta, \right) \text{cm} \triangle`,
  tex`\(a \ne b\) and $\nu \underline{x} \sqrt{2}$`,
])('LaTeX survives, escaped or not: %s', (latex) => {
  expect(replyJson(`{"a": "${latex}"}`)).toEqual({ a: latex })
  expect(replyJson(JSON.stringify({ a: latex }))).toEqual({ a: latex })
})

test('line breaks in a program stay line breaks, also where a LaTeX command could start', () => {
  const program = 'a = 1\nu = 2\ne = 3\nnot_done = True\nif a:\n\ttotal = 1'
  expect(replyJson(JSON.stringify({ program }))).toEqual({ program })
  expect(replyJson(`{"program": "${program}"}`)).toEqual({ program })
})

test('the last object counts, past thinking, prose and fences', () => {
  const reply =
    tex`<think>{"a": 1}</think> As \frac{1}{2} shows, {"a": 2} was wrong:` +
    '\n```json\n{"a": {"b": "}"}}\n```'
  expect(replyJson(reply)).toEqual({ a: { b: '}' } })
})

test.each([
  'This answer is wrong and remains unverified',
  '{"evidence": [{"answer": "3"}], "answer": "4',
  '{"answer": "3"} no, wait: {"answer": ',
  '<think>perhaps {"answer": "3"}',
  '',
])('nothing is guessed from %j', (reply) => {
  expect(replyJson(reply)).toBeUndefined()
})

test('text that the database refuses is dropped', () => {
  expect(replyJson(tex`{"a": "x\u0000y\ud800"}`)).toEqual({ a: 'xy\ufffd' })
})

test('well-formed JSON of printable text reads back unchanged', () => {
  const objects = fc.record({
    a: fc.string(),
    b: fc.array(fc.record({ c: fc.string({ unit: 'grapheme' }) })),
  })
  fc.assert(
    fc.property(objects, (value) => {
      expect(replyJson(`Here: ${JSON.stringify(value)}`)).toEqual(value)
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('no reply throws', () => {
  const unit = fc.constantFrom('{', '}', '"', '\\', ':', ',', 'n', 'u', '$', '\n', '{"a":')
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), (reply) => {
      expect(() => replyJson(reply)).not.toThrow()
    }),
    { seed: 1, numRuns: 1000 },
  )
})
