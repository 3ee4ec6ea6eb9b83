import pg from 'pg'
import type { Attempt, Review, RolloutSet, Sample, Seed } from '@/server/db/generated/client'

const PAGE = 400

type Asked = 'key' | 'question' | 'choices'
type Made = 'id' | 'seedId' | 'contract' | 'topic' | 'route' | 'operator' | 'round'
type Settled = 'currentAttemptId' | 'state' | 'answer' | 'doubts' | 'flags'
type SampleRow = Pick<Sample, Asked | Made | Settled> & {
  parent: Pick<Sample, Asked> | null
}
export type AttemptRow = Attempt & { body: Buffer | null }

export interface History {
  id: number
  sample: SampleRow
  seed: Seed
  /** Each of these oldest first. */
  attempts: AttemptRow[]
  reviews: Review[]
  rollouts: RolloutSet[]
}

/** Times are stored in UTC without a zone, which the driver would take for local time. */
const types = new pg.TypeOverrides()
types.setTypeParser(pg.types.builtins.TIMESTAMP, (text) => new Date(`${text.replace(' ', 'T')}Z`))

/**
 * The next samples with all their history, as it stood at one moment. Straight from the driver:
 * Prisma would have the database nest it as JSON, which takes three times as long.
 */
export async function historiesAfter(pool: pg.Pool, datasetId: number, after: number) {
  // Several statements in one trip take no parameters, and these two are numbers.
  const page = `FROM "Sample" WHERE "datasetId" = ${datasetId} AND id > ${after} ORDER BY id LIMIT ${PAGE}`
  const ofPage = `"sampleId" = ANY(ARRAY(SELECT id ${page}))`
  const text = `
    BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
    SET LOCAL DateStyle = ISO;
    SELECT id, "seedId", key, question, choices, contract, topic, route, operator, round,
      "currentAttemptId", state, answer, doubts, flags,
      CASE WHEN "parentId" IS NOT NULL THEN (SELECT to_json(parent) FROM
        (SELECT key, question, choices FROM "Sample" p WHERE p.id = "Sample"."parentId") parent)
      END AS parent ${page};
    SELECT * FROM "Seed" WHERE id = ANY(ARRAY(SELECT "seedId" ${page}));
    SELECT *, (SELECT body FROM "Trace" WHERE "attemptId" = id) FROM "Attempt" WHERE ${ofPage};
    SELECT * FROM "Review" WHERE ${ofPage} ORDER BY sequence;
    SELECT * FROM "RolloutSet" WHERE ${ofPage} ORDER BY id;
    COMMIT`
  const results = (await pool.query({ text, types })) as unknown as pg.QueryResult[]
  const [samples, seeds, attempts, reviews, rollouts] = results
    .slice(2)
    .map(({ rows }) => rows) as [SampleRow[], Seed[], AttemptRow[], Review[], RolloutSet[]]

  const seedOf = new Map(seeds.map((seed) => [seed.id, seed]))
  const histories = new Map<number, History>()
  for (const sample of samples) {
    const { id, seedId } = sample
    histories.set(id, {
      id,
      sample,
      seed: seedOf.get(seedId)!,
      attempts: [],
      reviews: [],
      rollouts: [],
    })
  }
  for (const one of attempts.sort((a, b) => a.id - b.id))
    histories.get(one.sampleId)!.attempts.push(one)
  for (const one of reviews) histories.get(one.sampleId)!.reviews.push(one)
  for (const one of rollouts) histories.get(one.sampleId)!.rollouts.push(one)
  return [...histories.values()]
}
