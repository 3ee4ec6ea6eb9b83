import { z } from 'zod'
import { stateSchema, verdictSchema } from '@/core/review/review'
import { checkNameSchema } from '@/core/trace/checks'
import type { Inputs } from '../shell/api'
import { words } from '../ui/format'

export type SampleFilter = Inputs['samples']['count']['filter']

/** A row's id, as an address holds it. */
export const idParameter = z.coerce.number().pipe(z.int32().positive())

const lenient = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined)

const parameters = z.object({
  verdict: lenient(verdictSchema),
  state: lenient(stateSchema),
  check: lenient(checkNameSchema),
  operator: lenient(z.string().min(1)),
  run: lenient(idParameter),
  reviewed: lenient(z.enum(['yes', 'no'])),
  stage: lenient(z.enum(['verification', 'sft', 'rl'])),
})

export const readFilter = (query: URLSearchParams): SampleFilter =>
  parameters.parse(Object.fromEntries(query))

const entriesOf = (filter: SampleFilter) =>
  Object.entries(filter).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)] as [keyof SampleFilter, string]],
  )

export const filterQuery = (filter: SampleFilter) => new URLSearchParams(entriesOf(filter))

export const stages = {
  verification: 'Past the question gate',
  sft: 'Fit for SFT',
  rl: 'Fit for RL',
}

const phrases: Record<keyof SampleFilter, (value: string) => string> = {
  verdict: words,
  state: (state) => `State: ${state}`,
  check: (check) => `Failed check: ${check}`,
  operator: (operator) => `Operator: ${operator}`,
  run: (run) => `Run ${run}`,
  reviewed: (reviewed) => (reviewed === 'yes' ? 'Reviewed' : 'Not reviewed'),
  stage: (stage) => stages[stage as keyof typeof stages],
}

export const describeFilter = (filter: SampleFilter): string =>
  entriesOf(filter)
    .map(([name, value]) => phrases[name](value))
    .join(' · ') || 'All samples'
