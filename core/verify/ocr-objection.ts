import { eventsOf, type TraceEvent } from '@/core/trace/events'
import type { FinalAnswer } from './final-answer'
import { judgeReading, numberIn, roundsTo } from './readings'

/** Whether one could be a misreading of the other: a neighbour, or one character apart. */
function looksLike(a: number, b: number): boolean {
  const [x, y] = [`${a}`, `${b}`]
  const without = (text: string, at: number) => text.slice(0, at) + text.slice(at + 1)
  const at = [...`${x} `].findIndex((character, index) => character !== y[index])
  const [shortX, shortY] = [without(x, at), without(y, at)]
  return Math.abs(a - b) <= 1 || shortX === shortY || shortX === y || shortY === x
}

/** OCR's commonest slip, and seldom a model's: 51 for 5.1, or 1 for -1. */
const lostMark = (claimed: number, printed: number) =>
  [/-/, /\./, /[-.]/g].some((mark) => Number(`${claimed}`.replace(mark, '')) === printed)

/**
 * Says where OCR read another number than a solver cited and the reader let stand. Two models can
 * share a misreading, and OCR is the one witness that is no model. It misreads too, so it refutes
 * nothing, and a reviewer decides.
 */
export function ocrObjection(
  events: readonly TraceEvent[],
  { evidence }: Pick<FinalAnswer, 'evidence'>,
): string | undefined {
  const calls = eventsOf(events, 'tool-call')
  for (const { path, claim, status } of evidence) {
    const marks = calls.find((call) => call.path === `${path}/ocr`)?.result.marks ?? []
    const [read, ...others] = marks.map(({ label }) => label).filter((word) => /\d/.test(word))
    if (status === 'contradicted' || read === undefined || others.length > 0) continue
    const [claimed, printed] = [numberIn(claim.value), numberIn(read)]
    if (claimed === undefined || printed === undefined) continue
    if (judgeReading(claim.value, read) === 'confirmed' || roundsTo(printed, claimed)) continue
    // A count or an estimate may be cited beside any number, such as a year or a tick.
    if (looksLike(claimed, printed) && !lostMark(claimed, printed)) {
      return `OCR reads ${read} where a solver saw ${claim.value} (${claim.what}).`
    }
  }
}
