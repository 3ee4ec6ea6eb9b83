import { different, equal, undecided, type Comparison } from './comparison'
import { realValue } from './maths/compute'
import { substitute, type Expression } from './maths/expression'
import { parseChain } from './maths/parse'
import { isBlurred, signOf } from './maths/real'
import { tidyAnswer } from './plain-answer'
import { conditionsOf } from './values/compare-relations'
import type { Value } from './values/value'

const ANSWER = 'ANSWER'

/** The numbers that an answer gives: itself as `answer`, and each part of `w = 3, h = 4` by name. */
function quantitiesOf(value: Value): [string, Expression][] {
  if (value.type === 'quantity') return [[ANSWER, value.amount]]
  if (value.type === 'list')
    return value.items.flatMap(quantitiesOf).filter(([name]) => name !== ANSWER)
  if (value.type !== 'assignment' || value.value.type !== 'quantity') return []
  const { amount } = value.value
  return [
    [ANSWER, amount],
    ...value.target.flatMap((name): [string, Expression][] =>
      name.type === 'name' ? [[name.name, amount]] : [],
    ),
  ]
}

/** Null when the assertion cannot be read, or the answer lacks a quantity that it names. */
function holds(assertion: string, quantities: Map<string, Expression>): boolean | null {
  const tidied = tidyAnswer(assertion.replace(/\banswer\b/g, ` ${ANSWER} `))
  const chain = tidied.ok ? parseChain(tidied.text) : null
  if (!chain || chain.relators.length === 0 || chain.relators.includes(':')) return null
  const results = conditionsOf({ type: 'relation', ...chain }).map(({ gap, relator }) => {
    const value = realValue(substitute(gap, quantities))
    if (!value || (isBlurred(value) && signOf(value) === 0)) return null
    const sign = signOf(value)
    return { '=': sign === 0, '≠': sign !== 0, '<': sign < 0, '≤': sign <= 0 }[relator]
  })
  return results.includes(null) ? null : results.every(Boolean)
}

function passes(value: Value, assertions: string[]): boolean | null {
  const named = quantitiesOf(value)
  const quantities = new Map(named)
  if (quantities.size < named.length) return null
  const results = assertions.map((assertion) => holds(assertion, quantities))
  return results.includes(false) ? false : results.includes(null) ? null : true
}

/** Any two answers that pass every assertion are as good as each other. */
export function compareByAssertions(a: Value, b: Value, assertions: string[]): Comparison {
  const results = [passes(a, assertions), passes(b, assertions)]
  if (results.includes(null)) return undecided('An assertion could not be evaluated for an answer.')
  if (results[0] !== results[1]) return different('One answer passes the assertions and one fails.')
  return results[0]
    ? equal('Both answers pass every assertion.')
    : undecided('Both answers fail an assertion.')
}
