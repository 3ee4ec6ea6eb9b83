// The one statement of each filter. Lists, counts, queues, re-runs and exports all select by these.
import { stageSchema, type FacetName, type RangeName, type Stage } from '@/core/browse/filter'
import { DEFAULT_BAND } from '@/core/curriculum/band'
import { questionChecks, SELECTED } from '@/core/trace/checks'

/** Parts the values of a facet in which a sample can have several. */
export const BETWEEN_VALUES = '\x1f'

const several = (array: string) => `array_to_string(${array}, '${BETWEEN_VALUES}')`
const tagged = (tests: [value: string, sql: string][]) =>
  `concat_ws('${BETWEEN_VALUES}', ${tests.map(([value, sql]) => `CASE WHEN ${sql} THEN '${value}' END`)})`

const selected = `'${SELECTED}' <> ALL(s."failedChecks")`

const stages: Record<Stage, string> = {
  selected,
  // The text-only probe can fail a question again once its answer is verified.
  verification: `${selected} AND (NOT s."failedChecks" && '{${questionChecks}}' OR attempts.answered)`,
  sft: `s.state = 'in' AND s.rationale IS NOT NULL`,
  rl: `s.state = 'in' AND s.contract->>'kind' <> 'rationale' AND
    (s."passRate" IS NULL OR s."passRate" > ${DEFAULT_BAND.min} AND s."passRate" < ${DEFAULT_BAND.max})`,
}

/** What the columns' SQL reads beside the sample, `s`. */
export const ATTEMPTS = `LATERAL (
  SELECT string_agg("runId"::text, '${BETWEEN_VALUES}') AS runs,
    bool_or(id = s."currentAttemptId" AND answer IS NOT NULL) AS answered,
    bool_or(id = s."currentAttemptId" AND origin <> 'native') AS imported
  FROM "Attempt" WHERE "sampleId" = s.id) attempts`

/** The last two are no filters, and only shown in a row. */
export type ColumnName = FacetName | RangeName | 'decision' | 'overridden'

/** A sample's values in each column of the index. */
export const columnSql: Record<ColumnName, string> = {
  verdict: 's.verdict',
  state: 's.state',
  check: several('s."failedChecks"'),
  stage: tagged(stageSchema.options.map((stage) => [stage, stages[stage]])),
  route: 's.route',
  operator: 's.operator',
  contract: `s.contract->>'kind'`,
  round: 's.round',
  run: 'attempts.runs',
  flag: several('s.doubts || s.flags'),
  reviewed: `CASE WHEN s.decision IS NULL THEN 'no' ELSE 'yes' END`,
  reviewer: several('s.reviewers'),
  error: `CASE WHEN s.decision IS NOT NULL THEN
    ${several('ARRAY(SELECT "errorType" FROM "StandingError" WHERE "sampleId" = s.id)')} END`,
  origin: tagged([
    ['imported', `s.verdict <> 'pending' AND attempts.imported`],
    ['simulated', 's.simulated'],
  ]),
  confidence: 's.confidence',
  passRate: 's."passRate"',
  decision: 's.decision',
  overridden: `CASE WHEN s.overridden THEN 'yes' END`,
}

export const columnNames = Object.keys(columnSql) as ColumnName[]
