import { describe, expect, test } from 'vitest'
import { agreesWithSupplied, compareAnswers, contractSchema } from '.'

const any = { kind: 'expression' }

function outcome(a, b, contract = any) {
  const forward = compareAnswers(a, b, contract).outcome
  expect(compareAnswers(b, a, contract).outcome).toBe(forward)
  return forward
}

describe('a contract rebuilt from its JSON', () => {
  const shapes = ['a square', 'a kite', 'A pentagon', 'a square']
  const lengths = ['$2\\sqrt{3}$ m', '$4 \\mathrm{~m}$', '5m', 'none of these']
  const area = { kind: 'assertion', assertions: ['w * h = 12', 'w > h'] }

  test.each([
    [{ kind: 'number', tolerance: { absolute: 0.1 } }, '2.5', '2.6', 'equal'],
    [{ kind: 'number', tolerance: { absolute: 0.1 } }, '2.5', '2.61', 'different'],
    [{ kind: 'number', tolerance: { relative: 0.05 } }, '95', '100', 'equal'],
    [{ kind: 'number', tolerance: { relative: 0.05 } }, '94', '100', 'different'],
    [{ kind: 'number', tolerance: { absolute: 1 }, unit: 'cm' }, '1 m', '1.02 m', 'different'],
    [{ kind: 'number', decimals: 2 }, '\\pi', '3.14', 'equal'],
    [{ kind: 'number', decimals: 2 }, '\\pi', '3.1', 'different'],
    [{ kind: 'number', unit: 'cm' }, '50 mm', '5', 'equal'],
    [{ kind: 'number', unit: 'cm' }, '5 m', '5', 'different'],
    [{ kind: 'number', unit: 'm' }, '2m', '2', 'equal'],
    [{ kind: 'number' }, 'red', 'red', 'undecided'],
    [{ kind: 'fraction' }, '10:20', '20:40', 'equal'],
    [{ kind: 'fraction', decimals: 1 }, '33.3%', '1/3', 'equal'],
    [{ kind: 'equation' }, 'y - 1 = 2(x - 1)', 'y = 2x - 1', 'equal'],
    [{ kind: 'coordinate', tolerance: { absolute: 0.5 } }, '(1.2, 3)', '(1, 3.4)', 'equal'],
    [{ kind: 'list', ordered: true }, '1, 2, 3', '3, 2, 1', 'different'],
    [{ kind: 'list', ordered: false }, '[Ann, Bo]', 'Bo, Ann', 'equal'],
    [{ kind: 'list', ordered: false }, '(1,2), (3,4)', '(2,1), (3,4)', 'different'],
    [{ kind: 'list', tolerance: { absolute: 1 } }, '2, 1, 9', '9, 1, 3', 'equal'],
    [
      { kind: 'list', aliases: { USA: ['United States'] } },
      'USA and Peru',
      'Peru, united states',
      'equal',
    ],
    [{ kind: 'boolean' }, 'No, they never meet', 'False', 'equal'],
    [{ kind: 'boolean' }, '是', 'no', 'different'],
    [{ kind: 'boolean' }, 'yes or no', 'yes', 'undecided'],
    [
      { kind: 'region' },
      '[10, 10, 110, 110]',
      '{"top": 15, "left": 12, "bottom": 112, "right": 108}',
      'equal',
    ],
    [{ kind: 'region', minOverlap: 0.95 }, '[10, 10, 110, 110]', '[20, 10, 110, 110]', 'different'],
    [{ kind: 'region' }, '[100,200,300,400]', '[0, 0, 1000, 1000]', 'different'],
    [{ kind: 'region' }, 'C4', 'c4', 'equal'],
    [{ kind: 'category', aliases: { rising: ['going up'] } }, 'Going up', 'rising', 'equal'],
    [{ kind: 'category' }, 'circle', 'square', 'different'],
    [{ kind: 'rationale' }, 'The lines are parallel', 'They never meet', 'undecided'],
    [{ kind: 'assertion' }, 'w = 4, h = 3', 'h = 3, w = 4', 'equal'],
    [area, 'w = 4, h = 3', 'w = 6, h = 2', 'equal'],
    [area, 'w = 4, h = 3', 'w = 3, h = 4', 'different'],
    [area, 'w = 4, h = 3', 'w = 4', 'undecided'],
    [{ kind: 'assertion', assertions: ['answer^2 = 49'] }, '7', '-7', 'equal'],
    [{ kind: 'choice', choices: shapes }, 'B', 'Kite', 'equal'],
    [{ kind: 'choice', choices: shapes }, 'C', 'A pentagon', 'equal'],
    [{ kind: 'choice', choices: shapes }, 'A', '(D)', 'equal'],
    [{ kind: 'choice', choices: shapes }, 'B', '(B) a square', 'undecided'],
    [{ kind: 'choice', choices: shapes }, 'B', 'B or C', 'undecided'],
    [{ kind: 'choice', choices: shapes }, 'B', '(B), (C)', 'undecided'],
    [{ kind: 'choice', choices: shapes }, 'E', 'E', 'undecided'],
    [{ kind: 'choice', choices: lengths }, 'A', '\\sqrt{12}', 'equal'],
    [{ kind: 'choice', choices: lengths }, 'option b', '400 cm', 'equal'],
    [{ kind: 'choice', choices: lengths }, 'C', '5', 'equal'],
    [{ kind: 'choice', choices: lengths }, 'C', '4', 'different'],
    [{ kind: 'choice', choices: ['2/4', '1/2'] }, 'A', 'B', 'different'],
    [{ kind: 'choice', choices: ['2/4', '1/2'] }, 'B', '0.5', 'undecided'],
    [{ kind: 'choice', choices: ['<image>', '<image>'] }, 'A', 'B', 'different'],
    [{ kind: 'choice', choices: ['Net 1', 'Net 2', 'Net 3'] }, 'C', '3', 'equal'],
    [{ kind: 'choice', choices: ['P', 'Q', 'R'] }, 'B', 'Point Q', 'equal'],
  ])('%j: %s against %s is %s', (contract, a, b, expected) => {
    expect(outcome(a, b, contractSchema.parse(JSON.parse(JSON.stringify(contract))))).toBe(expected)
  })
})

describe('a supplied answer', () => {
  test.each([
    ['8\\pi', '25.1327', 'equal'],
    ['8\\pi', '25.1328', 'different'],
    ['(\\sqrt2, 1/3)', '(1.41, 0.333)', 'equal'],
    ['2/3', '66.7%', 'equal'],
    ['25.1', '8\\pi', 'different'],
    ['25.1', '25.1327', 'different'],
    ['7.6', '8', 'different'],
    ['8.04', '8.0', 'different'],
  ])('%s against a supplied %s is %s', (answer, supplied, expected) => {
    expect(agreesWithSupplied(answer, supplied, any).outcome).toBe(expected)
  })

  test('lends no leniency to a vote', () => expect(outcome('8\\pi', '25.1327')).toBe('different'))
})
