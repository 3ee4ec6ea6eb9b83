import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { answerLetter, usualStyle } from './answer-letter'
import { choicesCell } from './cells'
import { tidyProblem } from './options'

describe('options', () => {
  it.each([
    ['Which?\nA. red\nB. blue', ['A', 'B'], null],
    ['Which?\n(A) red\n(B) blue', ['red', 'blue'], null],
    ['Which? Choices: (A) red (B) blue\nChoices:\nA. red\nB. blue', ['red', 'blue'], null],
    ['Which? Choices: (A) red (B) blue', [], null],
    ['Which?\nA) red\nB) blue', [], 'B'],
    ['Which?', ['A. red', 'B. blue'], null],
  ])('stand once, in the choices, for %j', (question, choices, answer) => {
    expect(tidyProblem({ question, choices, answer })).toEqual({
      question: 'Which?',
      choices: ['red', 'blue'],
    })
  })

  it('leave an instruction that follows them in the question', () => {
    const question = 'Which?\nA. red\nB. blue\nAnswer with a letter.'
    expect(tidyProblem({ question, choices: ['A', 'B'] })).toEqual({
      question: 'Which?\nAnswer with a letter.',
      choices: ['red', 'blue'],
    })
  })

  it.each([
    ['She starts at A. Then she walks to B. Where does she end?', ['A', 'B'], 'A'],
    ['Two nets: (A) is a cube. (B) is a cone. Which has more faces?', ['A', 'B'], 'A'],
    ['Find:\n(A) the area\n(B) the perimeter', [], '12, 14'],
    ['Which hold?\nA. x is odd\nB. x is prime', ['only A', 'both'], 'B'],
  ])('are not found in the prose of %j', (question, choices, answer) => {
    expect(tidyProblem({ question, choices, answer })).toEqual({ question, choices })
  })

  it('are refused where the question lists them in another order', () => {
    expect(() =>
      tidyProblem({ question: 'Which?\nA. blue\nB. red', choices: ['red', 'blue'] }),
    ).toThrow('a letter means two things')
  })

  it.each([['A. 11;B. 20'], ['["11", 20]'], [{ B: 20, A: '11' }], [[11, ' 20', null]]])(
    'are read from %j',
    (cell) => {
      expect(choicesCell(cell)).toEqual(['11', '20'])
    },
  )

  it('come back from any lettered list in a question', () => {
    const option = fc.stringMatching(/^[a-z0-9][a-z0-9 +/=]{0,12}[a-z0-9]$/)
    const styles = fc.constantFrom('\n#. ', '\n(#) ', ' (#) ', '\n#: ')
    fc.assert(
      fc.property(fc.array(option, { minLength: 2, maxLength: 8 }), styles, (choices, style) => {
        const letters = choices.map((_, index) => 'ABCDEFGH'[index])
        const list = choices.map((choice, index) => style.replace('#', letters[index]) + choice)
        expect(tidyProblem({ question: `Which?${list.join('')}`, choices: letters })).toEqual({
          question: 'Which?',
          choices,
        })
      }),
      { seed: 1 },
    )
  })
})

describe('a supplied answer', () => {
  it.each(['B', 'b', '(B)', 'mg', '$mg$', 'B. mg'])('%j becomes its letter', (answer) => {
    expect(answerLetter(answer, ['Mg', 'mg', 'kg'], undefined)).toBe('B')
  })

  it.each(['D', 'tonne', 'A. kg'])('%j is refused as none of the options', (answer) => {
    expect(() => answerLetter(answer, ['Mg', 'mg', 'kg'], undefined)).toThrow('none of the options')
  })

  it("follows the file's habit where it is one option's letter and another's text", () => {
    const habit = (answer: string) => usualStyle([{ answer, choices: ['red', 'blue'] }])
    expect(answerLetter('A', ['C', 'A'], habit('B'))).toBe('A')
    expect(answerLetter('A', ['C', 'A'], habit('blue'))).toBe('B')
    expect(() => answerLetter('A', ['C', 'A'], undefined)).toThrow('"A. C"')
    expect(answerLetter('A. C', ['C', 'A'], undefined)).toBe('A')
  })

  it('is not taken for text in a file that gives positions', () => {
    const habit = usualStyle([{ answer: '1', choices: ['red', 'blue'] }])
    expect(() => answerLetter('1', ['1', '2'], habit)).toThrow('position')
    expect(answerLetter('1', ['2', '1'], 'text')).toBe('B')
  })
})
