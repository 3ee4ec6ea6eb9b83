import { z } from 'zod'
import { EVOLUTION } from '@/core/evolve/evolve-seed'
import { judgeQuestion } from '@/core/evolve/judge'
import { probeWithoutImage } from '@/core/evolve/probe'
import type { Problem } from '@/core/protocol/problem'
import { blocks, type Check } from '@/core/trace/checks'
import { eventsOf, type TraceEvent } from '@/core/trace/events'
import type { Scope } from '@/core/trace/scope'
import { finalAnswerOf } from '@/core/verify/final-answer'
import { EDIT_GATE } from './edit'

const EDIT = `${EVOLUTION}/edit`

const originalSchema = z.object({ question: z.string(), choices: z.array(z.string()) })
type Original = z.infer<typeof originalSchema>

/** What an edited sample has in the place of an evolution. */
export const editEvent = (editor: string, { question, choices }: Original): TraceEvent => ({
  kind: 'foreign',
  path: EDIT,
  source: editor,
  data: { editedFrom: { question, choices } },
})

/** The question before the edit, if this is an edited sample's trace. */
export function editedFrom(events: readonly TraceEvent[]): Original | undefined {
  const edit = eventsOf(events, 'foreign').find(({ path }) => path === EDIT)
  return z.object({ editedFrom: originalSchema }).safeParse(edit?.data).data?.editedFrom
}

const waived = (name: Check['name'], reason: string): Check => ({
  name,
  status: 'not-applicable',
  reason,
  support: [],
})

/** Verifies an edited question, between the checks of the question gate that suit a correction. */
export async function gateEdit(
  trace: Scope,
  original: Original,
  problem: Problem,
  verify: () => Promise<unknown>,
): Promise<void> {
  const scope = trace.at(EDIT_GATE)
  const emit = (check: Check) => scope.at('gate', check.name).emit({ kind: 'check', ...check })
  const findings = await judgeQuestion(scope.at('judge'), { ...problem, ...original }, problem, [])
  const checks = [
    waived('unique', 'An edit may stay close to the question that it corrects.'),
    ...findings.filter(({ name }) => name !== 'harder'),
    waived('harder', 'An edit need not be harder than the question that it corrects.'),
  ]
  checks.forEach(emit)
  if (checks.some(blocks)) return
  await verify()
  // No evolver has said what the answer is, so the probe waits for the solvers'.
  const final = finalAnswerOf(trace.events, problem.contract)
  if (final) emit(await probeWithoutImage(scope.at('probe'), problem, final.answer))
}
