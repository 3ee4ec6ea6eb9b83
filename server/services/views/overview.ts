import type { FacetName } from '@/core/browse/filter'
import { boundsOf, isWithin, passRateBins } from '@/core/browse/range'
import { SELECTED } from '@/core/trace/checks'
import type { Workbench } from '@/server/workbench'
import { currentIndex } from '../browse/current-index'
import { datasetStats, findDataset } from '../datasets'
import { tallyOf } from './sample-list'

const TOP_BARS = 8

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
  const [seeds, running, { index }] = await Promise.all([
    db.seed.count({ where: { datasetId } }),
    db.run.count({ where: { datasetId, state: 'running' } }),
    currentIndex(wb, name),
  ])
  const all = index.select({})
  const totals = <Value extends string>(facet: FacetName, ...values: Value[]) => {
    const counts = index.count(facet, all)
    const entries = values.map((value) => [value, counts.get(value) ?? 0])
    return Object.fromEntries(entries) as Record<Value, number>
  }

  // A candidate that lost to a better one has failed no gate.
  const selected = index.select({ stage: 'selected' })
  const rejected = index.select({ stage: 'selected', verdict: 'rejected' })
  const rejectionsBy = (facet: FacetName) => {
    const among = index.count(facet, selected)
    return tallyOf(index.count(facet, rejected))
      .slice(0, TOP_BARS)
      .map((bar) => ({ ...bar, total: among.get(bar.value)! }))
  }
  const passRates = [...index.count('passRate', all)]

  return {
    seeds,
    running,
    samples: all.length,
    ...totals('verdict', 'accepted', 'failed', 'pending'),
    ...totals('state', 'in', 'held'),
    ...totals('stage', 'selected', 'verification', 'sft', 'rl'),
    ...totals('origin', 'imported', 'simulated'),
    rejected: rejected.length,
    lost: totals('check', SELECTED)[SELECTED],
    reviewed: totals('reviewed', 'yes').yes,
    byCheck: tallyOf(index.count('check', rejected)),
    byRoute: rejectionsBy('route'),
    byOperator: rejectionsBy('operator'),
    byError: tallyOf(index.count('error', all)),
    byPassRate: passRateBins.map((value) => {
      const bounds = boundsOf(value)
      const inBin = passRates.filter(([rate]) => isWithin(Number(rate), bounds))
      return { value, count: inBin.reduce((sum, [, count]) => sum + count, 0) }
    }),
  }
}
