import { LRUCache } from 'lru-cache'
import { choose, letterOf } from './choice'
import type { Contract, ContractKind } from './contract'
import { realValue, valueAt } from './maths/compute'
import { call, isClosed, type Expression } from './maths/expression'
import { infinitySign } from './maths/identity'
import { NoValue, toNumber } from './maths/real'
import { isRefusal, tidyAnswer, unreadable, valueOf, type Unreadable } from './plain-answer'
import { areaOf, parseBox, type Box } from './region'
import { declaredAnswer, withRivals } from './replies/declared'
import { parseValue } from './values/parse'
import { printValue } from './values/print'
import { assigned, isMaths, type Value } from './values/value'
import { leadingVerdict } from './values/words'

/** An answer as its contract understands it. */
export type Answer =
  | { ok: true; type: 'option'; index: number }
  | { ok: true; type: 'box'; box: Box }
  | { ok: true; type: 'value'; value: Value }

export type Reading = { ok: true; canonical: string; number?: number } | Unreadable

const hasValue = (amount: Expression) =>
  isClosed(amount) && (infinitySign(amount) !== 0 || !(valueAt(amount) instanceof NoValue))

const isNumber = (value: Value) =>
  (value.type === 'quantity' && hasValue(value.amount)) ||
  value.type === 'ratio' ||
  value.type === 'time'

/** What each kind refuses. The others take any short answer. */
const demands: Partial<Record<ContractKind, [noun: string, fits: (value: Value) => boolean]>> = {
  number: ['a number', (value) => isNumber(assigned(value))],
  fraction: ['a fraction, ratio or percentage', (value) => isNumber(assigned(value))],
  equation: ['an equation or inequality', isMaths],
  coordinate: ['a point, value or interval', isMaths],
}

/** The answer inside a box or after "the answer is". Other sentences are taken whole. */
function unwrapped(text: string): string {
  const declared = /box|answer|答案/i.test(text) ? declaredAnswer(text) : null
  return declared ? withRivals(declared, declared.text) : text
}

/** A sample's answer is read several times over: for its cluster, its gate and its standing. */
const recent = new LRUCache<string, Answer | Unreadable>({
  max: 256,
  maxEntrySize: 2000,
  sizeCalculation: (_answer, key) => key.length,
})

export function interpret(source: string, contract: Contract): Answer | Unreadable {
  const key = JSON.stringify([
    source,
    contract.kind === 'choice' ? contract.choices : contract.kind,
  ])
  let answer = recent.get(key)
  if (!answer) recent.set(key, (answer = interpretAnew(source, contract)))
  return answer
}

function interpretAnew(source: string, contract: Contract): Answer | Unreadable {
  const tidied = tidyAnswer(unwrapped(source))
  if (!tidied.ok) return tidied
  const { text } = tidied
  if (contract.kind === 'choice') {
    const chosen = choose(text, contract.choices)
    return chosen.ok
      ? { ok: true, type: 'option', index: chosen.index }
      : isRefusal(text)
        ? refusal
        : chosen
  }
  if (isRefusal(text)) return refusal
  if (contract.kind === 'boolean') {
    const verdict = leadingVerdict(text)
    return verdict
      ? asAnswer({ type: 'words', text: verdict })
      : unreadable('The answer is neither yes nor no.')
  }
  const box = contract.kind === 'region' ? parseBox(text) : null
  if (box)
    return areaOf(box) > 0 && areaOf(box) < 1e15
      ? { ok: true, type: 'box', box }
      : unreadable('The box has no area.')
  const value = parseValue(text)
  const [noun, fits] = demands[contract.kind] ?? []
  return !fits || fits(value) ? asAnswer(value) : unreadable(`The answer is not ${noun}.`)
}

const refusal = unreadable('The reply declines to answer.')
const asAnswer = (value: Value): Answer => ({ ok: true, type: 'value', value })

function numberOf(whole: Value | null): number | undefined {
  const value = whole && assigned(whole)
  const isQuotient = value?.type === 'ratio' && value.terms.length === 2 && !value.time
  const amount = isQuotient
    ? call('divide', ...value.terms)
    : value?.type === 'quantity' && value.amount
  const real = amount && realValue(amount)
  const number = real ? toNumber(real) : NaN
  return Number.isFinite(number) ? number : undefined
}

export function canonicalOf(answer: Answer): string {
  if (answer.type === 'option') return letterOf(answer.index)
  return answer.type === 'box' ? `[${answer.box.join(', ')}]` : printValue(answer.value)
}

/** Parses one answer, and gives the form in which it is shown and stored. */
export function readAnswer(text: string, contract: Contract): Reading {
  const answer = interpret(text, contract)
  if (!answer.ok) return answer
  const option =
    answer.type === 'option' && contract.kind === 'choice'
      ? contract.choices[answer.index]
      : undefined
  const number = numberOf(answer.type === 'value' ? answer.value : valueOf(option ?? ''))
  return { ok: true, canonical: canonicalOf(answer), ...(number !== undefined && { number }) }
}
