import { decisionSchema, stateSchema, verdictSchema } from '@/core/review/review'
import type { Workbench } from '@/server/workbench'
import { findDataset } from '../datasets'
import { samplesWhere, type Selection } from './sample-filter'

const PAGE = 100
/** A row shows two lines of its question. */
const EXCERPT = 600
const RECENT_RUNS = 100

export const isImported = (attempt: { origin: string } | null): boolean =>
  attempt !== null && attempt.origin !== 'native'

const nextCursor = (rows: { id: number }[]) => rows[PAGE - 1]?.id ?? null

export async function samplePage(
  { db }: Workbench,
  { cursor, ...selection }: Selection & { cursor?: number | null },
) {
  const samples = await db.sample.findMany({
    where: { ...(await samplesWhere(db, selection)), id: { gt: cursor ?? 0 } },
    select: {
      id: true,
      question: true,
      operator: true,
      verdict: true,
      failedChecks: true,
      state: true,
      answer: true,
      decision: true,
      overridden: true,
      simulated: true,
      seed: { select: { sourceId: true, images: true } },
      currentAttempt: { select: { origin: true } },
    },
    orderBy: { id: 'asc' },
    take: PAGE,
  })
  const rows = samples.map(({ seed, currentAttempt, ...sample }) => ({
    ...sample,
    question: sample.question.slice(0, EXCERPT),
    verdict: verdictSchema.parse(sample.verdict),
    state: stateSchema.parse(sample.state),
    decision: decisionSchema.nullable().parse(sample.decision),
    sourceId: seed.sourceId,
    image: seed.images[0],
    imported: isImported(currentAttempt),
  }))
  return { rows, next: nextCursor(rows) }
}

export async function countSamples({ db }: Workbench, selection: Selection): Promise<number> {
  return db.sample.count({ where: await samplesWhere(db, selection) })
}

/** The values that the operator and run filters can take. */
export async function sampleFacets({ db }: Workbench, dataset: string) {
  const datasetId = (await findDataset(db, dataset)).id
  const [operators, runs] = await Promise.all([
    db.sample.groupBy({ where: { datasetId }, by: ['operator'], orderBy: { operator: 'asc' } }),
    db.run.findMany({
      where: { datasetId },
      select: { id: true, mode: true },
      orderBy: { id: 'desc' },
      take: RECENT_RUNS,
    }),
  ])
  return { operators: operators.flatMap(({ operator }) => operator ?? []), runs }
}

export async function seedPage(
  { db }: Workbench,
  { dataset, cursor }: { dataset: string; cursor?: number | null },
) {
  const rows = await db.seed.findMany({
    where: { datasetId: (await findDataset(db, dataset)).id, id: { gt: cursor ?? 0 } },
    select: {
      id: true,
      sourceId: true,
      question: true,
      choices: true,
      answer: true,
      images: true,
      missingImages: true,
    },
    orderBy: { id: 'asc' },
    take: PAGE,
  })
  return { rows, next: nextCursor(rows) }
}
