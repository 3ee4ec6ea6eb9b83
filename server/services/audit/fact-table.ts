import { deflateSync, inflateSync } from 'node:zlib'
import { readDigest } from '@/core/audit/digest'
import type { ErrorType, SecondLook } from '@/core/review/review'

/** What reviews say of a sample. */
export interface Reviewed {
  /** Whether the machine's answer was found wrong. */
  isWrong: boolean
  /** For each attempt, what the machine and each reviewer said of its answer. */
  opinions: { machine: string; said: { reviewer: string; verdict: string }[] }[]
  errors: { route: string | null; operator: string | null; types: ErrorType[] } | null
}

/** What many samples have in common. */
export interface Kind {
  verdict: string
  topic: string
  /** The signs that are not in its trace. */
  pattern: number
  /** Flags of the second look that wait for a review. */
  flags: SecondLook[]
  /** The failed checks of a reject that reached an answer. */
  stoppedBy: string[] | null
  reviewed: Reviewed | null
}

/** All that the Audit screen needs of a sample. `kind` and `digest` are places in its table. */
export interface Fact {
  id: number
  attemptId: number
  /** Its place in a fixed random order. */
  lot: number
  /** The place of its first review among all reviews. */
  turn: number
  kind: number
  digest: number
}

/** Holds each distinct text once, and reads it when it is first needed. */
class Dictionary<Value> {
  private readonly codes: Map<string, number>
  private readonly values = new Map<number, Value>()

  constructor(
    readonly texts: string[],
    private readonly read: (text: string) => Value,
  ) {
    this.codes = new Map(texts.map((text, code) => [text, code]))
  }

  codeOf(text: string): number {
    if (!this.codes.has(text)) this.codes.set(text, this.texts.push(text) - 1)
    return this.codes.get(text)!
  }

  at(code: number): Value {
    if (!this.values.has(code)) this.values.set(code, this.read(this.texts[code]!))
    return this.values.get(code)!
  }
}

type Row = [id: number, attemptId: number, lot: number, turn: number, kind: number, digest: number]
type Packed = [kinds: string[], digests: string[], rows: Row[]]

/** A dataset's samples in memory, as far as auditing needs them. */
export class FactTable {
  readonly kinds: Dictionary<Kind>
  readonly digests: Dictionary<ReturnType<typeof readDigest>>
  /** By sample id. */
  readonly facts = new Map<number, Fact>()

  constructor(packed?: Uint8Array) {
    const [kinds, digests, rows]: Packed = packed
      ? JSON.parse(inflateSync(packed).toString())
      : [[], [], []]
    this.kinds = new Dictionary(kinds, (text) => JSON.parse(text) as Kind)
    this.digests = new Dictionary(digests, readDigest)
    for (const [id, attemptId, lot, turn, kind, digest] of rows)
      this.facts.set(id, { id, attemptId, lot, turn, kind, digest })
  }

  where(test: (kind: Kind) => unknown): Fact[] {
    const passes = this.kinds.texts.map((_, code) => test(this.kinds.at(code)))
    return [...this.facts.values()].filter(({ kind }) => passes[kind])
  }

  /** Each kind that some sample has, and how many do. */
  tally(): [Kind, number][] {
    const counts = this.kinds.texts.map(() => 0)
    for (const { kind } of this.facts.values()) counts[kind]!++
    return counts.flatMap((count, code) => (count > 0 ? [[this.kinds.at(code), count]] : []))
  }

  pack(): Uint8Array<ArrayBuffer> {
    const rows = Array.from(this.facts.values(), (f): Row => [
      f.id,
      f.attemptId,
      f.lot,
      f.turn,
      f.kind,
      f.digest,
    ])
    const packed: Packed = [this.kinds.texts, this.digests.texts, rows]
    return new Uint8Array(deflateSync(JSON.stringify(packed), { level: 1 }))
  }
}
