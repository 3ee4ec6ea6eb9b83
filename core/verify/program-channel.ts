import { z } from 'zod'
import type { Contract } from '@/core/answers'
import type { EventOf } from '@/core/trace/events'
import type { Scope } from '@/core/trace/scope'
import { programOutcomeSchema } from '@/core/trace/tool'
import { numberIn } from './readings'
import type { Report } from './verifier'

export type ProgramCheck = EventOf<'program-check'>

/** One on each side, so that `answer >= x` is caught; far enough to clear the answer's rounding. */
function wrongAnswers(answer: number): number[] {
  const decimals = String(answer).split('.')[1]?.length ?? 0
  const step = Number.isInteger(answer)
    ? Math.max(1, Math.round(Math.abs(answer) * 0.02))
    : Math.max(10 ** -decimals, Math.abs(answer) * 0.05)
  return [answer + step, answer - step]
}

/** Up and down, since a maximum ignores one and a minimum the other. Whole numbers stay whole. */
const largeChanges = (value: number): number[] => [
  value + 2 * Math.abs(value) + 7,
  value > 1 ? Math.floor(value / 3) : value - 2 * Math.abs(value) - 7,
]

/** Runs a verifier's program as given, then on wrong answers and changed quantities. */
export async function checkProgram(
  scope: Scope,
  contract: Contract,
  report: Report,
): Promise<ProgramCheck | null> {
  const { program, quantities } = report
  const answer = numberIn(report.answer, contract)
  if (program === null || answer === undefined) return null

  const given = { ...Object.fromEntries(quantities.map((q) => [q.name, q.value])), answer }
  const wrong = wrongAnswers(answer)
  const changes = quantities.flatMap(({ name, value }) =>
    largeChanges(value).map((changed) => ({ name, changed })),
  )
  const cases = [
    given,
    ...wrong.map((answer) => ({ ...given, answer })),
    ...changes.map(({ name, changed }) => ({ ...given, [name]: changed })),
  ]
  const outcomes = await scope.step({ program, cases }, z.array(programOutcomeSchema), () =>
    scope.effects.tools.runProgram(program, cases),
  )
  const passed = outcomes.map(({ status }) => status === 'passed')
  const noticed = changes.filter((_, index) => !passed[1 + wrong.length + index])
  return scope.emit({
    kind: 'program-check',
    report: report.path,
    asGiven: outcomes[0]!,
    passedWrongAnswers: wrong.filter((_, index) => passed[1 + index]),
    sensitiveTo: passed[0] ? [...new Set(noticed.map(({ name }) => name))] : [],
  })
}
