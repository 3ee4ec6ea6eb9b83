import { createHash } from 'node:crypto'
import type { SeedRecord } from './records'

const KEY_LENGTH = 32

/** 128 bits of the SHA-256 of a value's JSON. Keys are stored, so this must never change. */
export const contentKey = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, KEY_LENGTH)

const wording = ({ sourceId, question, choices, answer }: SeedRecord) => [
  sourceId,
  question.trim(),
  choices,
  answer,
]

/** The key that a seed has while it lacks an image, by which a later import can complete it. */
const incompleteSeedKey = (seed: SeedRecord): string =>
  contentKey([...wording(seed), seed.images.length + seed.missingImages.length])

/** A complete seed's key starts with that one, so a row whose image is now absent still finds it. */
export const seedKey = (seed: SeedRecord): string =>
  seed.missingImages.length > 0
    ? incompleteSeedKey(seed)
    : incompleteSeedKey(seed) + contentKey(seed.images.map(({ hash }) => hash))

export const incompletePart = (seedKey: string): string => seedKey.slice(0, KEY_LENGTH)

/**
 * A native attempt has no stored key. Its verdict is part of the one that it gets, since a retry
 * gives the same row another.
 */
export const attemptKey = (attempt: {
  id: number
  key: string | null
  verdict: string
  createdAt: Date
}): string => attempt.key ?? contentKey([attempt.id, attempt.createdAt, attempt.verdict])
