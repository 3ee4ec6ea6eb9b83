import { describe, expect, test } from 'vitest'
import { extractAnswer, grade, pairSchema, reward } from '.'

describe('extractAnswer', () => {
  test.each([
    ['So it is \\boxed{\\frac{1}{2}}.', '\\frac{1}{2}'],
    ['\\boxed{\\{1, 2\\}}', '\\{1, 2\\}'],
    ['\\boxed{4}. Wait, I misread the axis: \\boxed{5}', '5'],
    ['\\boxed{4}. That was a mistake; the answer is 5.', '5'],
    ['$\\boxed{3}$ and $\\boxed{8}$', '3 and 8'],
    ['It is \\boxed{3}, or maybe 8.', '8 or 3'],
    ['\\boxed{12}. The answer is correct.', '12'],
    ['<think>\\boxed{1}</think><answer>2</answer>', '2'],
    ['<answer>It is $\\boxed{2}$</answer>', '2'],
    ['Maybe 1.</think>\nThe answer is 2.', '2'],
    ['Rows: 210 + 24 = 234\n\nFinal Answer: **61**', '**61**'],
    ['**Final Answer:** 61', '61'],
    ['**Answer**\n\n61', '61'],
    ['**The answer is 61.**', '61'],
    ['Answer: $19$', '$19$'],
    ['The final answer is:\n\\[\n\\frac{3}{8}\n\\]\nDone.', '\\[ \\frac{3}{8} \\]'],
    ['The answer is 4, because 2 rows hold 2 each.', '4'],
    ['3 + 4 = 7\n#### 7', '7'],
    ['所以，答案是：36。', '36'],
    ['经过计算，阴影部分的面积为18平方厘米。', '18 平方厘米'],
    ['There are 6 bars that are taller than 20.', '6'],
    ['The rope is 2 + 3 = **5 metres** long.\nI hope this helps!', '5 metres'],
    ['The tallest bar belongs to 2019.', '2019'],
    ['Yes, both triangles have 3 equal sides.', 'Yes'],
    ['blue', 'blue'],
  ])('%j gives %j', (reply, answer) => expect(extractAnswer(reply)).toBe(answer))

  test.each([
    '',
    '<think>It must be \\boxed{3}, but let me',
    'First \\boxed{3}, and in the end \\boxed{\\frac{1',
    'Put your final answer in \\boxed{}.',
    "I'm sorry, I cannot see image 1.",
  ])('%j gives none', (reply) => expect(extractAnswer(reply)).toBeNull())

  test('finds the answer at either end of a megabyte', () => {
    const padding = 'Let me think about 17 more. '.repeat(40_000)
    expect(extractAnswer(`${padding}\\boxed{9}`)).toBe('9')
    expect(extractAnswer(`\\boxed{9} ${padding}`)).toBe('9')
  })
})

describe('grade', () => {
  const shapes = ['circle', 'triangle', 'square', 'right triangle']
  const angles = ['20°', '35°', '50°', '65°']

  test.each([
    ['C', 'It is a square, so C', shapes],
    ['C', 'The shape is a square.', shapes],
    ['D', 'The figure shows a right triangle.', shapes],
    ['B', '故选：B', angles],
    ['B', '**B. 35°**', angles],
    ['B', 'B\n\nThe two angles add up to 90°, and one of them is known.', angles],
    ['B', 'The correct option is (B), since (A) is too small.', angles],
    ['B', 'Option A is too small. Option B fits.', angles],
    ['B', 'Since ∠A = 55°, ∠B measures 35°.', angles],
    ['B', 'x = 35. Therefore, the angle is 35 degrees.', angles],
    ['B', '\\boxed{35}. The answer is \\boxed{B}.', angles],
    ['B', 'No, the red line stays below.', ['Yes', 'No']],
    ['C', 'The answer is (C) 14.', null],
    ['B', 'The answer is (B), not (D).', angles],
    ['B', 'Both others are too wide. Hence, B.', angles],
    ['B', '【答案】B', angles],
    ['C', 'With 4 equal sides it is a square rather than a triangle.', shapes],
    ['B', 'Answer: B\nOption A is wrong. It is 15° short.', angles],
    ['9', 'After taking away 4 balls, 9 things remain.', null],
    ['9', 'The answer is 9 (4 large and 5 small).', null],
    ['9', 'The answer is 8. No wait, it is 9.', null],
    ['9', '\\boxed{8}\nThat is wrong. It must be 9.', null],
    ['red', 'The answer is red. Alternatively, read it from the legend.', null],
    ['2', 'There are 9 bars, and 2 of them are red.', null],
    ['8', 'We have 9, but one is hidden, leaving 8.', null],
    ['Peru', 'Peru has the largest share.', null],
    ['12.40', 'Mia needs $12.40 to buy 4 pens.', null],
    ['640', 'Mia must pay 640 dollars for 4 chairs.', null],
    ['3', 'There are three cubes left.', null],
    ['4', 'There are four bars lower than 9 in at least one year.', null],
    ['0', 'There are no cubes left.', null],
    ['3', 'The value is 3 when x is 2.', null],
    ['2', 'The curve peaks at x = 2.', null],
    ['-5', 'The slope is negative 5.', null],
    ['6', 'Peru used 6 more kg of rice than Chile in 1999.', null],
    ['2018', 'The best result came in 2018, with 91% passing.', null],
    ['14', '14\n\nThere are 7 pairs.', null],
    ['14', '{"reasoning": "2 times 7", "answer": 14}', null],
    ['14', 'So the sum is 14.<|im_end|>', null],
    ['C', 'The path ends at point $C$.', ['A', 'B', 'C']],
    ['B', 'B 35°', angles],
    ['2000000', 'The population is about 2 million people.', null],
    ['75 min', 'The trip takes 1 hour and 15 minutes.', null],
    ['18', 'So the perimeter is 2*(4 ft + 5 ft) = 18 ft.', null],
    ['y = 2x + 1', 'The line is $y = 1 + 2x$.', null],
    ['(2, 3)', 'The lines meet at (2, 3).', null],
    ['Friday', 'The busiest day is Friday.', null],
    ['Both areas are the same', 'So \\boxed{\\text{both areas are the same}}', null],
    ['Both areas are the same', 'Answer: Both areas are the same.', null],
    ['no', 'The slopes differ. Therefore, no, they are not parallel.', null],
    ['\\boxed{7}', 'The answer is 7. I hope it is correct.', null],
  ])('%s is the answer of %j', (gold, prediction, choices) => {
    expect(grade({ gold, prediction, choices })).toMatchObject({
      equivalent: true,
      outcome: 'equal',
    })
  })

  test.each([
    ['A', 'It is a square, so C', shapes],
    ['C', 'The shape is not a square.', shapes],
    ['C', 'It is a circle or a square.', shapes],
    ['B', 'The figure shows a right triangle.', shapes],
    ['B', 'The answer is B or C.', angles],
    ['B', 'The answer is (B) and (C).', angles],
    ['B', 'Option B is incorrect.', angles],
    ['B', '(A) 20°\n(B) 35°', angles],
    ['A', 'A lot depends on the missing angle.', angles],
    ['B', 'Everything except (B).', angles],
    ['B', '(B) is too small.', angles],
    ['A', 'The star is larger than the circle.', shapes],
    ['B', '\\boxed{B (or D)}', angles],
    ['B', '(B) or 50°', angles],
    ['B', 'The answer is (B) 50°.', angles],
    ['B', 'So the angle is (B) 50°.', angles],
    ['B', 'Anything but (B).', angles],
    ['B', '\\boxed{B}\n\nOr perhaps D.', angles],
    ['C', 'There is no square.', shapes],
    ...['A, C', 'A/C', 'A and C', 'Never C'].map((reply) => ['C', reply, ['A', 'B', 'C']]),
    ['5', '\\boxed{4} \\boxed{5}', null],
    ['5', '\\boxed{\\boxed{4}\\boxed{5}}', null],
    ['5', '\\boxed{5 \\text{ is incorrect}}', null],
    ['5', 'The answer is 5. Or 8.', null],
    ['5', 'The answer is 5. Hmm, that is not right.', null],
    ['5', 'The answer is 5. Actually, it should be 8.', null],
    ['5', 'How many bars are as tall as 5?', null],
    ['5', 'The height is nearly 5.', null],
    ['5', 'It is 5 less than n.', null],
    ['5', 'It is 5 thousands.', null],
    ['1990', 'The low came in 1992, two seasons after 1990.', null],
    ['Peru', 'Chile has the largest share, ahead of Peru.', null],
    ['5', 'The answer is not 5.', null],
    ['5', 'The answer is 5 times 3.', null],
    ['5', 'The answer is 5 plus the radius.', null],
    ['5', 'The length is the square root of 5.', null],
    ['5', 'It is 4 or it is 5.', null],
    ['5', 'Step 5: count the squares.', null],
    ['5', 'The text does not say whether it is 5.', null],
    ['5', 'The answer is 5 or 6.', null],
    ['5', 'The count is greater than 5.', null],
    ['5', 'The value is between 4 and 5.', null],
    ['5', 'It could be \\boxed{4}, but it could also be \\boxed{5}.', null],
    ['4', 'Mia needs $12.40 to buy 4 pens.', null],
    ['2', 'The population is about 2 million people.', null],
    ['0', 'The line is 2x + y - 3 = 0.', null],
    ['1', 'Sorry, I cannot open image 1.', null],
    ['1', 'No one can tell from this picture.', null],
    ['Friday', 'The busiest day is not Friday.', null],
  ])('%s is not the answer of %j', (gold, prediction, choices) => {
    expect(grade({ gold, prediction, choices }).equivalent).toBe(false)
  })

  test('a JSON number that has lost digits is refused', () => {
    const read = (gold) => pairSchema.safeParse(JSON.parse(`{"gold": ${gold}, "prediction": 1}`))
    expect(read('98765432109876543211').error.message).toMatch(/write it as text/)
    expect(read('6.02e23').data.gold).toBe('6.02e+23')
  })

  test('says what it read and why it decided', () => {
    expect(grade({ gold: '0.75', prediction: 'So \\boxed{\\dfrac{6}{8}}' })).toEqual({
      equivalent: true,
      outcome: 'equal',
      reason: 'The values are the same.',
      answer: '3/4',
    })
    expect(grade({ gold: 'F', prediction: 'F', choices: angles }).reason).toMatch(
      /gold answer cannot be read/,
    )
  })
})

describe('reward', () => {
  const of = (prediction, more = {}) => reward({ gold: '7', prediction, ...more }).reward

  test.each([
    ['a boxed match', 'So \\boxed{7}.', 1],
    ['a match in answer tags', '<think>3 + 4</think><answer>7</answer>', 1],
    ['a boxed miss', '\\boxed{8}', 0],
    ['a match that is stated and not boxed', 'The answer is 7.', 0.9],
    ['a miss that is not boxed', 'The answer is 8.', -0.1],
    ['a number that is merely mentioned', 'There are 7 bars.', -0.1],
    ['a retracted box', '\\boxed{6}. Wait, that is wrong: \\boxed{7}', 1],
    ['a box that is then retracted', '\\boxed{7}. Wait, that is wrong: \\boxed{6}', 0],
    ['a boxed step of the working', 'One row has \\boxed{3}. So the total is \\boxed{7}.', 1],
    ['one answer boxed twice', 'The answer is \\boxed{7}.\nFinal answer: \\boxed{7.0}', 1],
    ['candidates in one box', '\\boxed{6, 7, 8}', 0],
    ['candidates joined by "or"', '\\boxed{6} or \\boxed{7}', 0],
    ['candidates side by side', '\\boxed{6} \\boxed{7}', -0.1],
    ['candidates inside one more box', '\\boxed{\\boxed{6}\\boxed{7}}', -0.1],
    ['a candidate on a later line', '\\boxed{7}\n\nOr maybe 6.', -0.1],
    ['a withdrawn box', '\\boxed{7}. Oops, I made a mistake.', -0.1],
    ['two announced answers', 'The answer is \\boxed{6}. The answer is \\boxed{7}.', -0.1],
    ['a rival after the box', '\\boxed{7}\nThe answer is 6.', -0.1],
    ['an answer given only in thought', '<think>\\boxed{7}</think>', -0.1],
  ])('%s', (_, prediction, expected) => expect(of(prediction)).toBe(expected))

  test('several options earn nothing', () => {
    const problem = { gold: 'B', choices: ['3', '7', '9'] }
    for (const listed of [
      'A, B, C',
      'ABC',
      '(B) or (C)',
      'B) 7 C) 9',
      '7, 9',
      'B/C',
      'B. Or maybe C.',
    ]) {
      expect(of(`\\boxed{${listed}}`, problem), listed).toBe(-0.1)
    }
  })

  test('announcing one option after another earns nothing', () => {
    const problem = { gold: 'B', choices: ['3', '7', '9'] }
    expect(of('The answer is A. The answer is B.', problem)).toBe(-0.1)
    expect(of('The answer is B. The answer is B.', problem)).toBe(0.9)
  })

  test('repeating the prompt earns nothing', () => {
    const prompt = 'How many bars are there? Put the count in a box, like \\boxed{7}.'
    expect(of('Count the 7 bars. Put your answer in \\boxed{}.')).toBe(-0.1)
    expect(of(prompt, { prompt })).toBe(-0.1)
    expect(of('Put the count in a box, like \\boxed{7}.', { prompt })).toBe(-0.1)
    expect(of(`${prompt}\n\\boxed{7}`, { prompt })).toBe(1)
  })

  test('β is the caller’s', () => expect(of('The answer is 7', { beta: 0.5 })).toBe(0.5))

  test('a problem without a checker is an error and never a zero', () => {
    expect(() => of('\\boxed{7}', { contract: { kind: 'rationale' } })).toThrow(/no checker/)
    expect(() => of('\\boxed{7}', { gold: '' })).toThrow(/gold answer cannot be read/)
  })
})
