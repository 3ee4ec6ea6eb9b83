import type { Check, CheckName } from '@/core/trace/checks'
import { outcomeOf } from './events'
import type { FinishedTrace, Variant } from './schema'

interface Outcome {
  /** The solvers that gave the final answer. */
  backers: readonly Variant[]
  /** The paths of the hypotheses of the backers, and of all solvers. */
  backing: string[]
  solvers: string[]
  /** The verifier of the final answer. */
  verifier?: { path: string; variant: Variant }
}

/** The source's own checks, in the words of our gate. One that it did not make is left out. */
export function checksOf(trace: FinishedTrace, outcome: Outcome): Check[] {
  const { items } = trace.deterministic_checks
  const checks: Check[] = []

  /** `faults` maps a pattern for the source's name of a check to what its failure means. */
  function add(name: CheckName, support: string[], passed: string, faults: Record<string, string>) {
    const found = Object.entries(faults).flatMap(([pattern, meaning]) =>
      items.flatMap((item) =>
        new RegExp(`^${pattern}$`).test(item.name) ? { ...item, meaning } : [],
      ),
    )
    const failed = found.find((item) => !item.passed)
    const reason = failed?.meaning.replace('…', () => failed.details) ?? passed
    if (found.length > 0) checks.push({ name, status: failed ? 'fail' : 'pass', reason, support })
  }

  const { backers, backing, solvers, verifier } = outcome
  const backer = `(${backers.join('|')})`
  if (backers.length === 0)
    checks.push({ name: 'schema', status: 'fail', reason: 'No solver answered.', support: solvers })
  add('schema', backing, 'The answer fits the label schema.', {
    [`${backer}_schema`]: 'The answer does not fit the label schema (…).',
    [`${backer}_choice_membership`]: 'The answer is not, word for word, one of the choices (…).',
  })
  add('evidence', backing, 'Evidence was cited. The source does not check it against the image.', {
    [`${backer}_evidence`]: 'A solver cited no evidence.',
    [`${backer}_tool_use`]: 'A solver used no tool.',
  })
  const report = verifier && trace.candidate_verifiers[verifier.variant]?.output
  if (report)
    add('verify', [verifier.path], 'The verifier found no refutation.', {
      [`verifier_for_${verifier.variant}_pass`]:
        outcomeOf(report) === 'refuted'
          ? 'The verifier refuted the answer.'
          : 'The verifier did not pass the answer.',
      [`verifier_for_${verifier.variant}_confidence`]: 'The verifier was not confident enough (…).',
    })
  add('program', backing, "The answer meets the task's assertions.", {
    [`${backer}_assertion_\\d+`]: "The answer fails one of the task's assertions (…).",
  })
  add('consensus', solvers, 'Two confident solvers gave the same answer.', {
    solver_consensus: 'No two eligible solvers wrote the same answer.',
    [`${backer}_confidence`]: 'A solver was not confident enough (…).',
  })
  return checks
}
