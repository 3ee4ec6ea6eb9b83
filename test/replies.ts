import sharp from 'sharp'

// Replies about one made-up figure: a rectangle, 6 wide and 7 high, of area 42.

export const QUESTION = 'What is the area of the rectangle?'
export const WIDTH_BOX = { left: 100, top: 100, right: 300, bottom: 200 }
export const HEIGHT_BOX = { left: 600, top: 500, right: 700, bottom: 800 }

/** It holds no text, so OCR is silent and the reader is asked. */
export const blankFigure = (shade = 255) =>
  sharp({
    create: { width: 200, height: 100, channels: 3, background: { r: shade, g: 255, b: 255 } },
  })
    .png()
    .toBuffer()

export const solved = (answer: unknown = '42', changes = {}) => ({
  evidence: [
    { what: 'width label', value: '6', region: WIDTH_BOX },
    { what: 'height label', value: '7', region: HEIGHT_BOX },
  ],
  reasoning: `Width times height gives ${answer}.`,
  answer,
  confidence: 0.9,
  ...changes,
})

export const workings = {
  reasoning: 'Six times seven.',
  quantities: [
    { name: 'width', value: 6, region: WIDTH_BOX },
    { name: 'height', value: 7, region: HEIGHT_BOX },
  ],
  program: 'assert width * height == answer',
  confidence: 0.9,
}

export const verified = (changes = {}) => ({ ...workings, outcome: 'unrefuted', ...changes })

export const readAs =
  (values = { width: '6', height: '7' }) =>
  ({ text }) => ({
    readings: [...text.matchAll(/Crop (\d+): (\w+)/g)].map(([, crop, what]) => ({
      crop: +crop,
      value: values[what] ?? null,
    })),
  })

export const decided = (action: string, answer = null) => ({
  assessment: 'Weighed.',
  action,
  answer,
  confidence: 0.9,
})

const pass = { reason: 'It is.', pass: true }
export const judged = (changes = {}) => ({
  grounded: pass,
  consistent: pass,
  harder: pass,
  ...changes,
})

/** An evolver's reply of the form that its operator asks for. */
export const evolved =
  (question = 'If the rectangle is tiled with unit squares, how many does it take?') =>
  ({ text }) => {
    const contract = /Answer \((\w+)\)/.exec(text)[1]
    const answers = {
      choice: 'B',
      boolean: 'yes',
      equation: 'a = 42',
      category: 'left',
      coordinate: '(6, 42)',
      list: '6, 42',
      region: '[100, 100, 300, 200]',
      assertion: 'a = 6, b = 42',
    }
    const choices = contract === 'choice' ? ['13', '42', '26', '49'] : []
    const isEstimate = text.includes('the answer is an estimate')
    return {
      plan: 'Multiply.',
      question: isEstimate ? `${question} Answer to within 0.5.` : question,
      choices,
      answer: answers[contract] ?? '42',
      ...(isEstimate && { tolerance: 0.5 }),
      ...(contract === 'list' && { ordered: false }),
    }
  }

/** A scorer's reply. `marksFor` may change the marks of a candidate, given its question. */
export const scored =
  (marksFor: (question: string) => object = () => ({})) =>
  ({ text }) => ({
    scores: [...text.matchAll(/<candidate-(\d+)>\n(.*)/g)].map(([, candidate, question]) => ({
      candidate: +candidate,
      reason: 'It is sound.',
      imageDependence: 4,
      lift: 3,
      answerability: 4,
      verifiability: 4,
      textOnly: 0,
      ...marksFor(question),
    })),
  })

/** Every role does its job well. */
export const soundScript = () => ({
  router: {
    sketch: 'A rectangle.',
    route: 'geometry',
    topic: 'Analysis',
    answerType: 'number',
    confidence: 0.9,
  },
  evolver: evolved(),
  scorer: scored(),
  judge: judged(),
  probe: { answer: null },
  solver: solved(),
  verifier: verified(),
  reader: readAs(),
  decider: decided('keep'),
})
