import { digestOf } from '@/core/audit/digest'
import { allStorable } from '@/core/storable'
import { seedKey } from '@/server/formats/identity'
import type { AttemptRecord, ImportRecord, ReviewRecord } from '@/server/formats/records'
import type { RolloutRecord, SampleRecord, SeedRecord } from '@/server/formats/records'
import { evolvedKey } from '../sample-key'
import { SEED_QUESTION } from '../settle'
import { settledColumns } from '../settled'
import { packTrace } from '../traces'

// Each `columns` is the JSON of a table's row, less its ids. As text, a waiting batch costs the
// garbage collector next to nothing, and no key of a seed's `extra` can mean something to Prisma.

export interface PackedAttempt {
  key: string
  columns: string
  body: Uint8Array
  reviews: ReviewRecord[]
}

export interface PackedSample {
  key: string
  parentKey: string | null
  /** With where it stands by this row alone, reviews apart. */
  columns: string
  attempts: PackedAttempt[]
  /** The place of the current one among them, or -1. */
  current: number
  rollouts: RolloutRecord[]
}

/** A record made ready outside the transaction, so that the transaction is short. */
export interface Prepared {
  key: string
  seed: Pick<SeedRecord, 'images' | 'missingImages'> & { columns: string; answered: boolean }
  sample?: PackedSample
  /** Roughly what it weighs in the database. */
  bytes: number
}

/** However short its trace, an attempt takes rows in three tables. */
const ATTEMPT_BYTES = 3000

/** One JSON object with the fields of both. */
export const joined = (first: string, second: object): string =>
  `${first.slice(0, -1)},${JSON.stringify(second).slice(1)}`

const keyOf = ({ evolved, question, choices }: NonNullable<SampleRecord['parent']>) =>
  evolved ? evolvedKey(question, choices) : SEED_QUESTION

/** Of those that share a key, the first is stored. */
const oncePerKey = <Item extends { key: string }>(items: Item[]) =>
  items.filter((item) => items.find(({ key }) => key === item.key) === item)

const attemptColumns = (attempt: AttemptRecord, id: number) =>
  allStorable({
    id,
    key: attempt.key,
    origin: attempt.origin,
    verdict: attempt.verdict,
    answer: attempt.answer,
    rationale: attempt.rationale,
    confidence: attempt.confidence,
    reason: attempt.reason,
    checks: attempt.checks,
    secondLook: attempt.secondLook ?? [],
    simulated: attempt.simulated,
    createdAt: attempt.createdAt,
  })

function pack(record: SampleRecord, seed: SeedRecord): PackedSample {
  const { evolved, question, choices, contract, topic, route, operator, round } = record
  const own = allStorable({ evolved, question, choices, contract, topic, route, operator, round })
  const attempts = record.attempts.map(attemptColumns)
  const rollouts = allStorable(record.rollouts)
  const settled = settledColumns({
    contract: own.contract,
    supplied: evolved ? null : seed.answer,
    missingImage: seed.missingImages.length > 0,
    attempts: oncePerKey(attempts),
    rollouts: oncePerKey(rollouts).at(-1),
    reviews: [],
    verdictsWanted: 1,
  })
  return {
    key: keyOf(own),
    parentKey: record.parent && keyOf(allStorable(record.parent)),
    columns: joined(JSON.stringify(own), settled),
    current: settled.currentAttemptId ?? -1,
    rollouts,
    attempts: attempts.map((attempt, place) => {
      const { events, reviews } = record.attempts[place]!
      const digest = digestOf(attempt, events, own.contract)
      return {
        key: attempt.key,
        columns: joined(JSON.stringify(attempt), { digest }),
        body: packTrace(events),
        reviews: allStorable(reviews),
      }
    }),
  }
}

export function prepare(record: ImportRecord): Prepared {
  const seed = allStorable(record.seed)
  const { sourceId, question, choices, answer, images, missingImages, licence, extra } = seed
  const columns = JSON.stringify({ sourceId, question, choices, answer, licence, extra })
  const sample = record.sample && pack(record.sample, seed)
  const traces =
    sample?.attempts.reduce((sum, { body }) => sum + Math.max(body.length, ATTEMPT_BYTES), 0) ?? 0
  return {
    key: seedKey(seed),
    seed: { images, missingImages, columns, answered: answer !== null },
    sample,
    bytes: columns.length + traces,
  }
}
