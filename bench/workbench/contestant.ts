import type { Page } from '@playwright/test'
import type { Verdict } from '@/core/review/review'

/** An exact value for each facet, or a piece of the question. */
export type Query = { verdict: Verdict; route?: string; operator?: string } | { search: string }

export interface Loaded {
  /** So many of the corpus's first rows. */
  rows: number
  seconds: number
}

/** A contestant's own pages, as a reviewer uses them. */
export interface Screens {
  /** The address of a list, where a click on a question opens its sample. */
  list: string
  /** Back to the list, where an open sample hides it. */
  close?(): Promise<unknown>
  /** The address of a review queue's first sample. */
  queue: string
  /** Whatever a verdict takes before its last key or click. Not timed. */
  choose?(): Promise<unknown>
  rule(): Promise<unknown>
  /** Selectors, in an open sample. */
  question: string
  figure?: string
}

/** A running app with an empty store. */
export interface Contestant {
  version: string
  /** What is timed, in words for the report. */
  method: string
  load(limitSeconds: number): Promise<Loaded>
  /** Writes every sample with its trace to one file, and gives its path. */
  exportAll(): Promise<string>
  /** The source ids on the first page. */
  page(query: Query): Promise<string[]>
  screens(page: Page): Promise<Screens>
  storedVerdicts(): Promise<number>
  /** Ours alone: counts every facet under a filter, and gives the operators' counts. */
  facets?(filter: Query): Promise<Record<string, number>>
  /** Ours alone: the processes at work. */
  pids?(): number[]
  stop(): Promise<void>
}

export interface Place {
  /** Empty, and the contestant's own. */
  folder: string
  port: number
  /** The folder of a `traces` export. */
  corpus: string
}
