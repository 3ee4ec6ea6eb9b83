import { verdictSchema } from '@/core/review/review'
import type { CheckName } from '@/core/trace/checks'
import type { Workbench } from '@/server/workbench'

const FIRST = 24

export async function firstSamplesOf({ db }: Workbench, runId: number) {
  const attempts = await db.attempt.findMany({
    where: { runId },
    select: {
      verdict: true,
      answer: true,
      reason: true,
      sample: {
        select: { id: true, question: true, operator: true, seed: { select: { images: true } } },
      },
    },
    orderBy: { id: 'asc' },
    take: FIRST,
  })
  return attempts.map(({ sample: { seed, ...sample }, verdict, ...attempt }) => ({
    ...sample,
    ...attempt,
    verdict: verdictSchema.parse(verdict),
    image: seed.images[0],
  }))
}

export const rejectionsOf = ({ db }: Workbench, runId: number) =>
  db.$queryRaw<{ check: CheckName; count: number }[]>`
    SELECT name AS "check", count(*)::int AS count FROM "Sample", unnest("failedChecks") name
    WHERE "runId" = ${runId} AND verdict = 'rejected' GROUP BY name ORDER BY count DESC, name`
