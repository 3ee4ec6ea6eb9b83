import type { Page } from '@playwright/test'
import type { Verdict } from '@/core/review/review'

/** An exact value for each facet, or a piece of the question. */
export type Query = { verdict: Verdict; route?: string; operator?: string } | { search: string }

export interface Loaded {
  /** So many of the first rows. */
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

/** Work that is under way. */
export interface Background {
  isGoing(): Promise<boolean>
  end(): Promise<unknown>
}

/** What is measured of ours alone. */
export interface Own {
  /** Counts every facet under a filter, and gives the operators' counts. */
  facets(filter: Query): Promise<Record<string, number>>
  /** The processes at work. */
  pids(): number[]
  /** Stops the app and its engine. Gives the ms from their start to the first answer. */
  restart(): Promise<number>
  /** The ms to store a verdict, which the list must then show. */
  timeVerdict(): Promise<number>
  startImport(part: string): Promise<Background>
  startRun(): Promise<Background>
}

/** A running app with an empty store. */
export interface Contestant {
  version: string
  /** What is timed, in words for the report. */
  method: string
  /** Adds a part of the corpus to those that it holds. */
  load(part: string, limitSeconds: number): Promise<Loaded>
  /** Writes at least so many samples with their traces to one file, and gives its path. */
  export(rows: number): Promise<string>
  /** The source ids on the first page. */
  page(query: Query): Promise<string[]>
  screens(page: Page): Promise<Screens>
  storedVerdicts(): Promise<number>
  own?: Own
  stop(): Promise<void>
}

export interface Place {
  /** Empty, and the contestant's own. */
  folder: string
  port: number
  /** The corpus's first part, which holds all the images. */
  corpus: string
}
