import { stageSchema, type FacetName, type SampleFilter, type Stage } from '@/core/browse/filter'
import { DEFAULT_BAND } from '@/core/curriculum/band'
import { questionChecks, SELECTED } from '@/core/trace/checks'
import type { Prisma } from '@/server/db/generated/client'

type Where = Prisma.SampleWhereInput

/** Parts the values of a facet in which a sample can have several. */
export const BETWEEN_VALUES = '\x1f'

const several = (array: string) => `array_to_string(${array}, '${BETWEEN_VALUES}')`
const tagged = (tests: [value: string, sql: string][]) =>
  several(`ARRAY[${tests.map(([value, sql]) => `CASE WHEN ${sql} THEN '${value}' END`)}]`)

const selected = {
  sql: `'${SELECTED}' <> ALL(s."failedChecks")`,
  where: { NOT: { failedChecks: { has: SELECTED } } },
}

const stages: Record<Stage, { sql: string; where: Where }> = {
  selected,
  // The text-only probe can fail a question again once its answer is verified.
  verification: {
    sql: `${selected.sql} AND (NOT s."failedChecks" && '{${questionChecks}}' OR attempts.answered)`,
    where: {
      ...selected.where,
      OR: [
        { NOT: { failedChecks: { hasSome: [...questionChecks] } } },
        { currentAttempt: { answer: { not: null } } },
      ],
    },
  },
  sft: {
    sql: `s.state = 'in' AND s.rationale IS NOT NULL`,
    where: { state: 'in', rationale: { not: null } },
  },
  rl: {
    sql: `s.state = 'in' AND s.contract->>'kind' <> 'rationale' AND
      (s."passRate" IS NULL OR s."passRate" > ${DEFAULT_BAND.min} AND s."passRate" < ${DEFAULT_BAND.max})`,
    where: {
      state: 'in',
      NOT: { contract: { path: ['kind'], equals: 'rationale' } },
      OR: [{ passRate: null }, { passRate: { gt: DEFAULT_BAND.min, lt: DEFAULT_BAND.max } }],
    },
  },
}

/** What the facets' SQL reads. */
export const FACET_SOURCE = `"Sample" s, LATERAL (
  SELECT array_agg("runId") AS runs,
    bool_or(id = s."currentAttemptId" AND answer IS NOT NULL) AS answered,
    bool_or(id = s."currentAttemptId" AND origin <> 'native') AS imported
  FROM "Attempt" WHERE "sampleId" = s.id) attempts`

export interface Facet<Value> {
  /** A sample's values, for the index. */
  sql: string
  /** The samples that have a value, for queues, re-runs and exports. A test holds the two alike. */
  where(value: Value): Where
}

export const facets: { [Name in FacetName]: Facet<NonNullable<SampleFilter[Name]>> } = {
  verdict: { sql: 's.verdict', where: (verdict) => ({ verdict }) },
  state: { sql: 's.state', where: (state) => ({ state }) },
  check: { sql: several('s."failedChecks"'), where: (has) => ({ failedChecks: { has } }) },
  stage: {
    sql: tagged(stageSchema.options.map((stage) => [stage, stages[stage].sql])),
    where: (stage) => stages[stage].where,
  },
  route: { sql: 's.route', where: (route) => ({ route }) },
  operator: { sql: 's.operator', where: (operator) => ({ operator }) },
  contract: {
    sql: `s.contract->>'kind'`,
    where: (equals) => ({ contract: { path: ['kind'], equals } }),
  },
  round: { sql: 's.round', where: (round) => ({ round }) },
  run: { sql: several('attempts.runs'), where: (runId) => ({ attempts: { some: { runId } } }) },
  flag: {
    sql: several('s.flags || s.doubts'),
    where: (has) => ({ OR: [{ flags: { has } }, { doubts: { has } }] }),
  },
  reviewed: {
    sql: `CASE WHEN s.decision IS NULL THEN 'no' ELSE 'yes' END`,
    where: (reviewed) => ({ decision: reviewed === 'yes' ? { not: null } : null }),
  },
  reviewer: { sql: several('s.reviewers'), where: (has) => ({ reviewers: { has } }) },
  error: {
    sql: `CASE WHEN s.decision IS NOT NULL THEN
      ${several('ARRAY(SELECT "errorType" FROM "StandingError" WHERE "sampleId" = s.id)')} END`,
    where: (errorType) => ({ standingErrors: { some: { errorType } } }),
  },
  origin: {
    sql: tagged([
      ['imported', `s.verdict <> 'pending' AND attempts.imported`],
      ['simulated', 's.simulated'],
    ]),
    where: (origin) =>
      origin === 'simulated'
        ? { simulated: true }
        : { verdict: { not: 'pending' }, currentAttempt: { origin: { not: 'native' } } },
  },
}
