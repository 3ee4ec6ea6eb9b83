import { tidy } from '../values/tidy'
import { afterthoughtIn } from './afterthought'
import { boxesIn, type Span } from './boxes'
import { statementsIn } from './statements'
import { visiblePart } from './visible'

/** An answer that the reply itself marks as one. */
export interface Declared {
  /** Empty when the reply withdraws its answer and gives no other. */
  text: string
  isBoxed: boolean
  /** Other candidates that the reply never withdraws. */
  rivals: string[]
  /** The reply says outright that a rival could be right too. */
  isHedged: boolean
}

const RETRACTS =
  /\b(?:wait|actually|correction|mistake|error|wrong|incorrect|oops|sorry|instead|re-?(?:check|calculat|consider|examin|evaluat)\w*)\b|不对|错了|更正|重新/i
const HEDGES =
  /\b(?:or|alternatively|maybe|perhaps|possibly|(?:could|might|may|can) (?:also )?be)\b|或者|也可能/i
const CONCLUDES = /\b(?:final|answer|therefore|thus|hence|so|total)\b|答案|所以|因此/i
const ANNOUNCES = /\banswer\b[^.\n]{0,20}$|答案.{0,6}$/i
/** Between the boxes of one answer: a comma or conjunction, perhaps with a noun and a name. */
const JOINS = /^(?:\p{L}+ )??(,|;|,? ?and|,? ?or|或|和) ?((?:\\?\p{L}+(?:_\{?\w+\}?)?) ?= ?)?$/u
const MOST_BOXES = 20

/** Neighbouring boxes, as in `\boxed{2} and \boxed{5}`, are one answer in parts. */
function lastGroup(text: string, boxes: Span[]): Span {
  let group = boxes.pop()!
  for (let box = boxes.at(-1); box; box = boxes.at(-1)) {
    const gap = text.slice(box.end, group.start)
    const joiner = gap.length < 60 ? JOINS.exec(tidy(gap).replace(/^\$|\$$/g, ''))?.[1] : undefined
    if (!joiner) break
    const word = /or|或/.test(joiner) ? ' or ' : /and|和/.test(joiner) ? ' and ' : ', '
    group = { text: box.text + word + group.text, start: box.start, end: group.end }
    boxes.pop()
  }
  return group
}

function fromBoxes(text: string, all: Span[]): Declared {
  const earlier = all.slice(-MOST_BOXES)
  const last = lastGroup(text, earlier)
  const after = text.slice(last.end)
  const later = statementsIn(after)
  const overruling = later.findLast(
    ({ start }) => RETRACTS.test(after.slice(0, start)) || /final $/i.test(after.slice(0, start)),
  )
  const leadIn = text.slice(Math.max(earlier.at(-1)?.end ?? 0, last.start - 200), last.start)
  const live = earlier.filter(({ end }) => !RETRACTS.test(text.slice(end, last.start)))
  // A box around a step of the working gives way to the conclusion.
  const rivals = live.filter(
    ({ start }) =>
      !CONCLUDES.test(leadIn) || ANNOUNCES.test(text.slice(Math.max(0, start - 40), start)),
  )
  // Boxes side by side on one line are offered together.
  const isBeside = /^[^\p{L}\p{N}\n=]*$/u.test(leadIn.replace(/\\q?quad/g, ''))
  const hedgedLast = live.length > 0 && (isBeside || HEDGES.test(leadIn.split(/[.\n]/).at(-1)!))
  const others = [
    ...(hedgedLast ? live : rivals),
    ...later.filter((one) => one !== overruling),
  ].map((span) => span.text)
  if (overruling) {
    const isRetracted = RETRACTS.test(after.slice(0, overruling.start))
    return {
      text: overruling.text,
      isBoxed: !isRetracted,
      rivals: isRetracted ? [] : [last.text, ...others],
      isHedged: false,
    }
  }
  return reconsidered(
    { text: last.text, isBoxed: true, rivals: others, isHedged: hedgedLast },
    after,
  )
}

function reconsidered(declared: Declared, after: string): Declared {
  const thought = afterthoughtIn(after)
  if (!thought) return declared
  if (thought.type === 'alternative')
    return { ...declared, rivals: [thought.text, ...declared.rivals], isHedged: true }
  const text = thought.type === 'correction' ? thought.text : ''
  return { text, isBoxed: false, rivals: [], isHedged: false }
}

/** The answer with each candidate that the reply offers beside it. */
export const withRivals = ({ isHedged, rivals }: Declared, answer: string): string =>
  isHedged ? [...new Set([...rivals, answer])].join(' or ') : answer

/** The last box or, without one, the last "the answer is". */
export function declaredAnswer(reply: string): Declared | null {
  const text = visiblePart(reply)
  const boxes = boxesIn(text)
  if (!boxes) return null
  if (boxes.length > 0) return fromBoxes(text, boxes)
  const statements = statementsIn(text)
  const last = statements.pop()
  if (!last) return null
  const rivals = statements.filter(({ end }) => !RETRACTS.test(text.slice(end, last.start)))
  return reconsidered(
    { text: last.text, isBoxed: false, rivals: rivals.map((span) => span.text), isHedged: false },
    text.slice(last.end),
  )
}
