import type { CheckName } from '@/core/trace/checks'
import type { Workbench } from '@/server/workbench'
import { datasetStats, findDataset } from '../datasets'
import { stages } from './sample-filter'

const TOP_OPERATORS = 8

export async function datasetNames({ db }: Workbench): Promise<string[]> {
  const datasets = await db.dataset.findMany({ select: { name: true }, orderBy: { name: 'asc' } })
  return datasets.map(({ name }) => name)
}

export async function listDatasets(wb: Workbench) {
  const datasets = await wb.db.dataset.findMany({
    select: {
      name: true,
      createdAt: true,
      seeds: { select: { images: true }, orderBy: { id: 'asc' }, take: 1 },
    },
    orderBy: { id: 'desc' },
  })
  return Promise.all(
    datasets.map(async ({ name, createdAt, seeds }) => ({
      name,
      createdAt: createdAt.toISOString(),
      cover: seeds[0]?.images[0],
      ...(await datasetStats(wb, name)),
    })),
  )
}

/** Each figure counts exactly the samples that its filter lists. */
export async function datasetOverview(wb: Workbench, name: string) {
  const { db } = wb
  const datasetId = (await findDataset(db, name)).id
  const atStage = (stage: keyof typeof stages) =>
    db.sample.count({ where: { datasetId, ...stages[stage] } })
  const [stats, verification, sft, rl, imported, running, byCheck, byOperator] = await Promise.all([
    datasetStats(wb, name),
    atStage('verification'),
    atStage('sft'),
    atStage('rl'),
    db.sample.count({
      where: {
        datasetId,
        verdict: { not: 'pending' },
        currentAttempt: { origin: { not: 'native' } },
      },
    }),
    db.run.count({ where: { datasetId, state: 'running' } }),
    db.$queryRaw<{ check: CheckName; count: number }[]>`
      SELECT name AS "check", count(*)::int AS count FROM "Sample", unnest("failedChecks") name
      WHERE "datasetId" = ${datasetId} AND verdict = 'rejected' GROUP BY name ORDER BY count DESC, name`,
    db.$queryRaw<{ operator: string; count: number; total: number }[]>`
      SELECT operator, count(*) FILTER (WHERE verdict = 'rejected')::int AS count, count(*)::int AS total
      FROM "Sample" WHERE "datasetId" = ${datasetId} AND operator IS NOT NULL
      GROUP BY operator HAVING bool_or(verdict = 'rejected')
      ORDER BY count DESC, operator LIMIT ${TOP_OPERATORS}`,
  ])
  return { ...stats, verification, sft, rl, imported, running, byCheck, byOperator }
}
