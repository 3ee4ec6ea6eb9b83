import { digestOf } from '@/core/audit/digest'
import { allStorable } from '@/core/storable'
import { seedKey } from '@/server/formats/identity'
import type { AttemptRecord, ImportRecord } from '@/server/formats/records'
import type { SampleRecord, SeedRecord } from '@/server/formats/records'
import { settledColumns, type SettledColumns } from './settled'
import { packTrace } from './traces'

export interface PackedSample extends Omit<SampleRecord, 'attempts'> {
  attempts: (Omit<AttemptRecord, 'events'> & { digest: string | null; body: Uint8Array })[]
  /** Where it stands by this row alone. An attempt's id is here its place in `attempts`. */
  settled: SettledColumns
}

/** A record made ready outside the transaction, so that the transaction is short. */
export interface Prepared {
  key: string
  seed: SeedRecord
  sample?: PackedSample
  /** Roughly what it weighs in the database. */
  bytes: number
}

/** However short its trace, an attempt takes rows in three tables. */
const ATTEMPT_BYTES = 3000

/** Of those that share a key, the first is stored. */
const oncePerKey = <Item extends { key: string }>(items: Item[]) =>
  items.filter((item) => items.find(({ key }) => key === item.key) === item)

function pack({ attempts: given, ...fields }: SampleRecord, seed: SeedRecord): PackedSample {
  const sample = allStorable(fields)
  const attempts = given.map(({ events, ...attempt }) => ({
    ...allStorable(attempt),
    digest: digestOf(attempt, events, sample.contract),
    body: packTrace(events),
  }))
  const settled = settledColumns({
    contract: sample.contract,
    supplied: sample.evolved ? null : seed.answer,
    missingImage: seed.missingImages.length > 0,
    attempts: oncePerKey(attempts.map((attempt, id) => ({ ...attempt, id }))),
    rollouts: oncePerKey(sample.rollouts).at(-1),
    reviews: [],
    verdictsWanted: 1,
  })
  return { ...sample, attempts, settled }
}

export function prepare(record: ImportRecord): Prepared {
  const seed = allStorable(record.seed)
  const sample = record.sample && pack(record.sample, seed)
  const traces =
    sample?.attempts.reduce((sum, { body }) => sum + Math.max(body.length, ATTEMPT_BYTES), 0) ?? 0
  return { key: seedKey(seed), seed, sample, bytes: JSON.stringify(seed).length + traces }
}
