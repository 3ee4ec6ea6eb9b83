import { DEFAULT_DRAWS, type Launch } from './run-settings'
import type { Role } from './trace/model'

export type CallsByRole = Partial<Record<Role, number>>

// Planning figures, not measurements: about one sample in five meets some trouble.
const VERIFICATION: CallsByRole = { solver: 2.3, verifier: 1.2, reader: 0.8, decider: 0.2 }
const PASSES_QUESTION_GATE = 0.9
const PASSES_ANSWER_GATE = 0.8
const IN_BAND = 0.7

function total(...parts: [times: number, calls: CallsByRole][]): CallsByRole {
  const sum: Record<string, number> = {}
  for (const [times, calls] of parts) {
    for (const [role, count] of Object.entries(calls)) sum[role] = (sum[role] ?? 0) + times * count
  }
  return sum
}

function evolution({ candidates, keep, rounds, draws = 0, from }: Launch): CallsByRole {
  const kept = Math.min(candidates, keep)
  const accepted = kept * PASSES_QUESTION_GATE * PASSES_ANSWER_GATE
  const once = total(
    [1, { router: 1, evolver: candidates, judge: candidates > keep ? 1 : 0 }],
    [kept, { evolver: 0.2, judge: 1.2, probe: 1.5 }],
    [kept * PASSES_QUESTION_GATE, VERIFICATION],
    [accepted, { student: draws }],
  )
  const growth = accepted * (draws > 0 ? IN_BAND : 1)
  const remaining = from === 'samples' ? Math.max(1, rounds - 1) : rounds
  return total(
    ...Array.from({ length: remaining }, (_, n): [number, CallsByRole] => [growth ** n, once]),
  )
}

/** Roughly how many calls each role makes for one seed or sample of a launch. */
export function expectedCalls(launch: Launch): CallsByRole {
  switch (launch.mode) {
    case 'verify':
      return VERIFICATION
    case 'evolve':
      return evolution(launch)
    case 'rollouts':
      return { student: launch.draws ?? DEFAULT_DRAWS }
    case 'calibrate':
      // The raw call is the solver that the single configuration lacks.
      return total([3, VERIFICATION])
  }
}
