import type { SampleFilter, Stage } from '@/core/browse/filter'
import { boundsOf } from '@/core/browse/range'
import { errorTypes, type ErrorType } from '@/core/review/review'
import { SELECTED } from '@/core/trace/checks'
import { percent, plural, words } from '../ui/format'

export type FilterName = keyof SampleFilter
type Entry = [name: FilterName, value: string]

export const entriesOf = (filter: SampleFilter): Entry[] =>
  Object.entries(filter).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)] as Entry],
  )

export const stages: Record<Stage, string> = {
  selected: 'Kept by selection',
  verification: 'Past the question gate',
  sft: 'Fit for SFT',
  rl: 'Fit for RL',
}

function describeRange(range: string): string {
  const { gt, gte, lt, lte } = boundsOf(range)
  if (gte !== undefined && gte === lte) return percent(gte)
  const low = gt === undefined ? percent(gte!) : `Over ${percent(gt)}`
  return `${low} to ${lt === undefined ? percent(lte!) : `under ${percent(lt)}`}`
}

const asItIs = (value: string) => value

interface Label {
  title: string
  label(value: string): string
  /** The label says enough without the title. */
  alone?: boolean
}

export const filterLabels: Record<FilterName, Label> = {
  search: { title: 'Search', label: asItIs },
  verdict: { title: 'Verdict', label: words, alone: true },
  state: { title: 'State', label: words },
  check: {
    title: 'Failed check',
    label: (check) => (check === SELECTED ? 'Lost selection' : words(check)),
  },
  stage: { title: 'Stage', label: (stage) => stages[stage as Stage], alone: true },
  route: { title: 'Route', label: words },
  operator: { title: 'Operator', label: asItIs },
  contract: { title: 'Contract', label: words },
  round: { title: 'Round', label: (round) => `Round ${round}`, alone: true },
  run: { title: 'Run', label: (run) => `Run ${run}`, alone: true },
  flag: { title: 'Flag', label: words },
  reviewed: {
    title: 'Review',
    label: (reviewed) => (reviewed === 'yes' ? 'Reviewed' : 'Not reviewed'),
    alone: true,
  },
  reviewer: { title: 'Reviewer', label: asItIs },
  error: { title: 'Error type', label: (type) => errorTypes[type as ErrorType] ?? type },
  origin: { title: 'Origin', label: words, alone: true },
  confidence: { title: 'Confidence', label: describeRange },
  passRate: { title: 'Pass rate', label: describeRange },
  image: { title: 'Image', label: (hash) => hash.slice(0, 8) },
  seed: { title: 'Seed', label: asItIs },
  ids: { title: 'Ticked', label: (ids) => plural(ids.split(',').length, 'sample') },
}

export function describeEntry([name, value]: Entry): string {
  const { title, label, alone } = filterLabels[name]
  return alone ? label(value) : `${title}: ${label(value)}`
}
