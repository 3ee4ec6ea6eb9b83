import type { Contract } from '@/core/answers'
import type { Decision, Doubt, ErrorType, State, Verdict } from '@/core/review/review'
import type { Check } from '@/core/trace/checks'
import type { TraceEvent } from '@/core/trace/events'
import type { Region } from '@/core/trace/region'
import type { StoredImage } from '@/server/images/store'

export type Json = string | number | boolean | null | Json[] | JsonObject
export interface JsonObject {
  [key: string]: Json
}

export interface SeedRecord<Image = StoredImage> {
  sourceId: string
  question: string
  choices: string[]
  /** The letter, where there are choices. */
  answer: string | null
  images: Image[]
  missingImages: string[]
  licence: string | null
  extra: JsonObject
}

export interface ReviewRecord {
  id: string
  /** Its place among the reviews of the whole sample. */
  order: number
  reviewer: string
  decision: Decision
  answer: string | null
  rationale: string | null
  errorType: ErrorType | null
  shownDoubts: Doubt[]
  undoes: string | null
  note: string | null
  regions: Region[]
  ruling: boolean
  createdAt: Date
}

export interface AttemptRecord {
  /** The same wherever the attempt is imported, so that it is stored once. */
  key: string
  origin: string
  verdict: Verdict
  answer: string | null
  rationale: string | null
  confidence: number | null
  reason: string
  checks: Partial<Record<string, Check['status']>>
  secondLook?: string[]
  simulated: boolean
  /** Absent where the source does not say. */
  createdAt?: Date
  reviews: ReviewRecord[]
  events: TraceEvent[]
}

export interface SampleRecord {
  /** False where it asks its seed's own question. */
  evolved: boolean
  question: string
  choices: string[]
  contract: Contract
  topic: string | null
  route: string | null
  operator: string | null
  /** How many evolutions lie between it and its seed. */
  round: number
  /** The sample of the same seed that it was evolved from. */
  parent: Pick<SampleRecord, 'evolved' | 'question' | 'choices'> | null
  /** Both oldest first. */
  attempts: AttemptRecord[]
  rollouts: RolloutRecord[]
}

/** A student's draws on a sample. */
export interface RolloutRecord {
  key: string
  model: string
  answers: string[]
  simulated: boolean
  createdAt?: Date
}

/** What a sample that asks its seed's own question, and has no rollouts, says of its making. */
export const SEEDS_OWN = {
  evolved: false,
  topic: null,
  route: null,
  operator: null,
  round: 0,
  parent: null,
  rollouts: [],
} satisfies Partial<SampleRecord>

/** One row of any source. */
export interface ImportRecord {
  seed: SeedRecord
  sample?: SampleRecord
}

export interface ExportImage extends Pick<StoredImage, 'hash' | 'format'> {
  bytes: Uint8Array
}

/** An attempt on its way out. Its events stay JSON, since parsing them is most of an export's work. */
export interface AuditAttempt extends Omit<AttemptRecord, 'events'> {
  eventsJson: Buffer
}

/** A sample with its history and where that leaves it. */
export interface AuditRecord extends Omit<SampleRecord, 'attempts'> {
  seed: SeedRecord<ExportImage>
  attempts: AuditAttempt[]
  current: AuditAttempt | undefined
  state: State
  label: string | null
  /** Its open doubts, and the marks that ask for a closer look. */
  flags: string[]
}
