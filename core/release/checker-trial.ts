import { hasChecker, readAnswer, reward, type Contract } from '@/core/answers'
import { isInputError } from '@/core/errors'
import { optionLetter } from '@/core/protocol/problem'
import { doubts } from '@/core/review/review'

/** With a tolerance, the next digit is meant to pass; an answer this far off still must not. */
const BEYOND_TOLERANCE = 0.25

function nudged(digits: string, contract: Contract): string {
  const written = digits.split('.')[1]?.length ?? 0
  const places = Math.min(written, ('decimals' in contract ? contract.decimals : null) ?? written)
  if ('tolerance' in contract && contract.tolerance) {
    const step = Math.max(10 ** -places, Number(digits) * BEYOND_TOLERANCE)
    return (Number(digits) + step).toFixed(Math.min(written + 2, 100))
  }
  const units = BigInt(digits.replace('.', '')) + 10n ** BigInt(written - places)
  const padded = String(units).padStart(written + 1, '0')
  return written ? `${padded.slice(0, -written)}.${padded.slice(-written)}` : padded
}

/** Wrong answers close to a label. Several are offered since a digit may be only a subscript. */
export function nearMisses(label: string, contract: Contract): string[] {
  const read = readAnswer(label, contract)
  const canonical = read.ok ? read.canonical : label
  if (contract.kind === 'choice')
    return contract.choices.map((_, at) => optionLetter(at)).filter((other) => other !== canonical)
  if (contract.kind === 'boolean') return ['yes', 'no']
  if (contract.kind === 'region' && /^\[[\d., ]+\]$/.test(canonical)) {
    const [left = 0, top, right = 0, bottom] = canonical.slice(1, -1).split(',').map(Number)
    const shift = 0.75 * (right - left)
    return [`[${left + shift}, ${top}, ${right + shift}, ${bottom}]`]
  }
  const numbers = [...label.matchAll(/\d+(?:\.\d+)?/g)].slice(0, 6)
  if (numbers.length === 0) return [`${label} + 1`, `not ${label}`]
  return numbers.map(
    ({ 0: digits, index }) =>
      label.slice(0, index) + nudged(digits, contract) + label.slice(index + digits.length),
  )
}

/** Tries a label on the reward that a trainer will use. Says why it is unfit for RL, or else null. */
export function checkerFlaw(label: string, contract: Contract): string | null {
  if (!hasChecker(contract)) return 'No checker: a free-form answer cannot be graded by rule.'
  const score = (answer: string) =>
    reward({ gold: label, prediction: `\\boxed{${answer}}`, contract })
  try {
    if (score(label).reward !== 1) return doubts['fails-own-checker']
  } catch (error) {
    if (isInputError(error)) return doubts['fails-own-checker']
    throw error
  }
  return nearMisses(label, contract).every((miss) => score(miss).match)
    ? 'Its checker also passes a wrong answer close to the label.'
    : null
}
