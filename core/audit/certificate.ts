import { resultOf, type ReleaseAudit } from './audit'
import { atMost, percent } from './percent'

const figure = (count: number) => count.toLocaleString('en')

export const ASSUMPTIONS = [
  'Adjudicated verdicts are right, and so is a label that a blind answer matched. An error that reviewers share with the models is not counted.',
  'Reviewers did not look a label up before they answered.',
  'The bound is for the labels of the whole release as it was frozen. It says nothing of one topic, split or stage, or of rationales.',
  'These samples have not been audited in another dataset or data folder.',
]

/** What an audit of a release may claim, in one sentence. */
export function claimOf(audit: ReleaseAudit): string {
  const { population, size, plan, end } = audit
  const result = resultOf(audit)
  if (!result) return `${end ? 'Abandoned' : 'Still open'}, so it certifies nothing.`
  const verdict = result.passed ? 'Certified' : `Missed its target of ${percent(plan.target)}`
  const how =
    size === population ? 'with all of them drawn' : `at ${percent(plan.confidence)} confidence`
  return `${verdict}: at most ${atMost(result.upper)} of these ${figure(population)} labels are wrong, ${how}.`
}

/** The record behind the claim. */
export function recordLines(audit: ReleaseAudit): string[] {
  const { size, seed, plan, end, createdAt, createdBy } = audit
  return [
    `${createdBy} drew ${figure(size)} rows at ${createdAt}, with seed ${seed}.`,
    `Fixed beforehand: a target of ${percent(plan.target)}. Errors allowed: ${plan.allowed}.`,
    plan.risk > 0 &&
      `It spends ${percent(plan.risk)} of the ${percent(1 - plan.confidence)} risk that audits of overlapping releases share. Its bound is the exact one-sided binomial one at that risk.`,
    plan.earlier.length > 0 &&
      `Earlier audits of overlapping releases: ${plan.earlier.map((id) => `audit ${id}`).join(', ')}.`,
    end && `${end.by} ${end.how} it at ${end.at}.`,
    end && `Wrong labels: ${end.wrong}. Unsettled, and so counted as wrong: ${end.unsettled}.`,
    end?.reviewers.length && `Reviewers: ${end.reviewers.join(', ')}.`,
    end?.selfRuled &&
      `Labels ruled right by the person whose own answer had differed: ${end.selfRuled}.`,
  ].filter((line) => typeof line === 'string')
}
