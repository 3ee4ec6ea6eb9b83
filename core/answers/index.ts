import type { Contract } from './contract'

export { contractKinds, contractKindSchema, contractSchema, hasChecker } from './contract'
export type { Contract, ContractKind } from './contract'

export interface Comparison {
  outcome: 'equal' | 'different' | 'undecided'
  reason: string
}
export type Reading =
  { ok: true; canonical: string; number?: number } | { ok: false; reason: string }
export type Evaluation = { ok: true; value: number; exact: string } | { ok: false; reason: string }

export function inferContract(seed: {
  question: string
  choices: readonly string[]
  answer?: string | null
}): Contract {
  return seed.choices.length
    ? { kind: 'choice', choices: [...seed.choices] }
    : { kind: 'expression' }
}

export const answerFormat = (contract: Contract): string =>
  contract.kind === 'choice'
    ? 'Answer with the letter of one option.'
    : 'Give a short, exact answer.'

function numberIn(text: string): number | undefined {
  const match = /^(-?\d+(?:\.\d+)?)(?:\/(\d+))?\s*(?:°|%|[a-z]{2,})?$/.exec(text)
  return match ? Number(match[1]) / Number(match[2] ?? 1) : undefined
}

export function readAnswer(text: string, contract: Contract): Reading {
  const canonical = text.replaceAll('$', '').trim()
  if (!canonical) return { ok: false, reason: 'The answer is empty.' }
  if (/^(sorry|i cannot|i can't)/i.test(canonical))
    return { ok: false, reason: 'This is a refusal.' }
  if (contract.kind !== 'choice') return { ok: true, canonical, number: numberIn(canonical) }
  const letter = /^\(?([A-Z])\)?$/.exec(canonical)?.[1]
  const index = letter ? letter.charCodeAt(0) - 65 : contract.choices.indexOf(canonical)
  const option = contract.choices[index]
  if (option === undefined) return { ok: false, reason: 'The answer names no option.' }
  return { ok: true, canonical: String.fromCharCode(65 + index), number: numberIn(option) }
}

export function compareAnswers(a: string, b: string, contract: Contract): Comparison {
  const [left, right] = [readAnswer(a, contract), readAnswer(b, contract)]
  if (!left.ok || !right.ok) return { outcome: 'undecided', reason: 'An answer cannot be read.' }
  const sameNumber =
    contract.kind !== 'choice' && left.number !== undefined && left.number === right.number
  return sameNumber || left.canonical.toLowerCase() === right.canonical.toLowerCase()
    ? { outcome: 'equal', reason: 'The answers are the same.' }
    : { outcome: 'different', reason: 'The answers differ.' }
}

export const agreesWithSupplied = compareAnswers

export const extractAnswer = (reply: string): string | null =>
  [...reply.matchAll(/\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}/g)].at(-1)?.[1] ?? (reply.trim() || null)

export function evaluate(text: string): Evaluation {
  const value = numberIn(text.trim())
  return value === undefined
    ? { ok: false, reason: 'This is not a number.' }
    : { ok: true, value, exact: text.trim() }
}
