import { expect, test } from 'vitest'
import { findingsOf } from './findings'

const image = 'a'.repeat(64)
const box = (left) => ({ image, left, top: 0, right: left + 20, bottom: 20 })
const saw = (value, left) => ({ what: 'label', value, region: box(left) })
const solver = (name, ...evidence) => ({ kind: 'hypothesis', path: `solver/${name}`, evidence })
const tool = (automatic, result) => ({
  kind: 'tool-call',
  path: 'solver/primary/turn/1',
  tool: 'crop',
  automatic,
  result: { ok: true, summary: 'Cropped.', ...result },
})
const report = (parts) => ({
  kind: 'verifier-report',
  path: 'verifier/1',
  counterEvidence: [],
  quantities: [],
  ...parts,
})
const brief = (events) => findingsOf(events).map((f) => [f.number, f.side, f.claimed])

test('what speaks against the answer is numbered first', () => {
  const events = [
    tool(false, { region: box(90) }),
    solver('primary', saw('41', 0)),
    report({ counterEvidence: [saw('47', 0)] }),
  ]
  expect(brief(events)).toEqual([
    [1, 'counter', '47'],
    [2, 'evidence', '41'],
    [3, 'tool', 'Cropped.'],
  ])
})

test('a checked claim appears once, with what was read', () => {
  const check = {
    kind: 'evidence-check',
    citedBy: [{ hypothesis: 'solver/primary', index: 0 }],
    claim: saw('41', 0),
    crop: box(1),
    read: '47',
    by: 'ocr',
    status: 'contradicted',
  }
  expect(findingsOf([solver('primary', saw('41', 0)), check])).toMatchObject([
    { side: 'counter', claimed: '41', crop: box(1), check: { read: '47' } },
  ])
})

test('solvers share a box only where they claim the same value in the same place', () => {
  const findings = findingsOf([
    solver('primary', saw('41', 0)),
    solver('secondary', saw('41', 1), saw('41', 50)),
    solver('tiebreaker', saw('47', 0)),
  ])
  expect(findings.map(({ sources }) => sources)).toEqual([
    ['solver/primary', 'solver/secondary'],
    ['solver/secondary'],
    ['solver/tiebreaker'],
  ])
})

test('a tool call shows its marks, unless it was automatic', () => {
  const marks = [0, 40].map((left) => ({ region: box(left), label: 'word' }))
  expect(findingsOf([tool(true, { region: box(0), marks })])).toEqual([])
  expect(findingsOf([tool(false, { marks })])).toMatchObject([
    { region: { left: 0, right: 60 }, marks: [box(0), box(40)] },
  ])
})

test('a program’s quantities are shown only where its assertion failed', () => {
  const quantities = [{ name: 'march', value: 47, region: box(0) }]
  const ran = (status) => ({ kind: 'program-check', report: 'verifier/1', asGiven: { status } })
  expect(brief([report({ quantities }), ran('passed')])).toEqual([])
  expect(brief([report({ quantities }), ran('failed')])).toEqual([[1, 'counter', '47']])
  const agreed = [solver('primary', saw('47', 0)), report({ quantities }), ran('failed')]
  expect(brief(agreed)).toEqual([[1, 'evidence', '47']])
})

test('a number that OCR read is shown where the reader confirmed another', () => {
  const rival = (...words) => {
    const marks = words.map((label) => ({ label, region: box(0) }))
    const ocr = { ...tool(true, { marks }), path: 'evidence/1/ocr' }
    const check = { kind: 'evidence-check', path: 'evidence/1', citedBy: [], claim: saw('123', 0) }
    return findingsOf([ocr, { ...check, status: 'confirmed', by: 'reader' }])[0].rival
  }
  expect(rival('124')).toBe('124')
  for (const words of [[], ['May'], ['123'], ['100', '150']])
    expect(rival(...words)).toBeUndefined()
})

test.each([
  ['Cropped region saved to outputs/my task/a_1_2.png', 'Cropped region'],
  ['Relative crop saved to out/a.png using relative_bbox=[0.1, 0.2, 0.3, 0.4]', 'Relative crop'],
  ['Connected components on a b.png bbox=[0, 0, 9, 9]: count=7', 'count=7'],
  ['Grid scan on a.jpg bbox=[0, 0, 9, 9] rows=2 cols=4: darkest_cells=[]', 'darkest_cells=[]'],
  ['Sales on Monday: 12', 'Sales on Monday: 12'],
])('a tool card leaves out files and coordinates: %s', (summary, shown) => {
  expect(brief([tool(false, { summary, region: box(0) })])).toEqual([[1, 'tool', shown]])
})
