import { compareAnswers, inferContract, readAnswer, type Contract } from '@/core/answers'

const anyValue = inferContract({ question: '', choices: [] })

/** The number in a value as it is written: 25 for `25%`, `$25` and `25 cm`. */
export function numberIn(value: string, contract: Contract = anyValue): number | undefined {
  const read = readAnswer(value, contract)
  return read.ok ? read.number : undefined
}

export const sameNumber = (a: number, b: number): boolean =>
  Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b))

/** 1.33 is a finer reading of 1.3, not another one. A whole number is taken as exact. */
export function roundsTo(value: number, reading: number): boolean {
  const decimals = String(reading).split('.')[1]?.length
  return sameNumber(decimals ? Number(value.toFixed(decimals)) : value, reading)
}

/** Whether what was read from a crop bears out what a solver claimed. */
export function judgeReading(
  claimed: string,
  read: string | null,
): 'confirmed' | 'contradicted' | 'unconfirmed' {
  if (read === null) return 'unconfirmed'
  if (compareAnswers(claimed, read, anyValue).outcome === 'equal') return 'confirmed'
  const [a, b] = [numberIn(claimed), numberIn(read)]
  if (a !== undefined && b !== undefined) return sameNumber(a, b) ? 'confirmed' : 'contradicted'
  // Two phrases can differ and mean the same, so only single words contradict each other.
  return [claimed, read].every((value) => /^\p{L}+$/u.test(value)) ? 'contradicted' : 'unconfirmed'
}

/**
 * OCR confirms a claim only where the region holds no rival reading. In a wide box the claimed
 * number may well appear, and belong to something else.
 */
export function ocrConfirms(claimed: string, words: readonly string[]): boolean {
  const numbers = words.filter((word) => /\d/.test(word))
  const reading = numberIn(claimed) !== undefined && numbers.length === 1 ? numbers : words
  return reading.length > 0 && judgeReading(claimed, reading.join(' ')) === 'confirmed'
}
