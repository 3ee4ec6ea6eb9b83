import { optionsOf, sectionOf, type Role } from './call'
import { confidence } from './draws'
import { rates } from './rates'
import { figureShown } from './recognise'

export const router: Role = (call) => {
  const { caption, kind } = figureShown(call)
  const unsure = !sectionOf(call.text, 'caption') && call.random.chance(rates.unsureRoute)
  return {
    json: {
      sketch: caption,
      route: kind.route,
      topic: kind.route === 'chart' || kind.route === 'table' ? 'Analysis' : 'Logical Reasoning',
      answerType: optionsOf(call.text).length > 0 ? 'choice' : 'number',
      tools: ['crop', 'ocr', 'python'],
      confidence: unsure ? confidence(call.random, 40, 55) : confidence(call.random, 84, 98),
    },
  }
}

export const captioner: Role = (call) => ({ json: { caption: figureShown(call).caption } })
