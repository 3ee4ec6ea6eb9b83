import { agreementOf } from '@/core/audit/alpha'
import { decisionSchema, type ErrorType } from '@/core/review/review'
import { standingReviews } from '@/core/review/standing'
import { Prisma } from '@/server/db/generated/client'
import type { Db } from '@/server/db/types'
import { findDataset } from '../datasets'

const PAGE = 1000

/** For each reviewed attempt, what the machine and each reviewer said of its answer. */
async function* opinions(db: Db, datasetId: number) {
  for (let after = 0; ;) {
    const samples = await db.sample.findMany({
      where: { datasetId, id: { gt: after }, decision: { not: null } },
      select: {
        id: true,
        attempts: { select: { id: true, verdict: true } },
        reviews: { omit: { regions: true }, orderBy: { sequence: 'asc' } },
      },
      orderBy: { id: 'asc' },
      take: PAGE,
    })
    if (samples.length === 0) return
    after = samples.at(-1)!.id
    for (const { attempts, reviews } of samples) {
      // An adjudicator has read the others' verdicts, so a ruling is no opinion of its own.
      const own = reviews.filter(({ ruling }) => !ruling)
      const standing = standingReviews(
        own.map((r) => ({ ...r, decision: decisionSchema.parse(r.decision) })),
      )
      for (const { id, verdict } of attempts) {
        const said = standing
          .filter(({ attemptId }) => attemptId === id)
          .map(({ reviewer, decision }) => ({
            reviewer,
            verdict: decision === 'accept' ? 'accepted' : 'rejected',
          }))
        yield { machine: verdict, said }
      }
    }
  }
}

const errorsBy = (db: Db, datasetId: number, column: 'route' | 'operator') =>
  db.$queryRaw<{ name: string | null; counts: Partial<Record<ErrorType, number>> }[]>`
    SELECT name, json_object_agg("errorType", count) AS counts FROM (
      SELECT s.${Prisma.raw(column)} AS name, "errorType", count(DISTINCT s.id) AS count
      FROM "StandingError" JOIN "Sample" s ON s.id = "sampleId"
      WHERE s."datasetId" = ${datasetId} GROUP BY 1, 2
    ) cells GROUP BY name ORDER BY sum(count) DESC, name LIMIT 50`

export async function agreementIn(db: Db, dataset: string) {
  const { id } = await findDataset(db, dataset)
  const amongReviewers: string[][] = []
  const withMachine = new Map<string, string[][]>()
  for await (const { machine, said } of opinions(db, id)) {
    amongReviewers.push(said.map(({ verdict }) => verdict))
    if (machine !== 'accepted' && machine !== 'rejected') continue
    for (const { reviewer, verdict } of said) {
      if (!withMachine.has(reviewer)) withMachine.set(reviewer, [])
      withMachine.get(reviewer)!.push([machine, verdict])
    }
  }
  return {
    amongReviewers: agreementOf(amongReviewers),
    withMachine: [...withMachine].map(([reviewer, pairs]) => ({ reviewer, ...agreementOf(pairs) })),
    errors: {
      route: await errorsBy(db, id, 'route'),
      operator: await errorsBy(db, id, 'operator'),
    },
  }
}
