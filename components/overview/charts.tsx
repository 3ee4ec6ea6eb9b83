import { filterLabels, stages, type FilterName } from '../samples/filter-labels'
import type { SampleFilter } from '../samples/sample-filter'
import type { Outputs } from '../shell/api'
import { samplesPath } from '../shell/paths'
import { count, percent } from '../ui/format'
import { Card } from '../ui/page'
import { Bars, BLUE, RED, type Row } from './bars'

export type Overview = Outputs['datasets']['overview']

/** A candidate that merely lost selection is rejected too, but has failed no gate. */
export const REJECTS = { verdict: 'rejected', stage: 'selected' } satisfies SampleFilter

interface Props {
  dataset: string
  overview: Overview
}

export function Funnel({ dataset, overview }: Props) {
  const { seeds, samples, imported, lost } = overview
  const step = (label: string, value: number, filter: SampleFilter): Row => ({
    label,
    value,
    note: percent(value / samples),
    href: samplesPath(dataset, filter),
  })
  const rows = [
    { label: 'Seeds', value: seeds, href: '#seeds' },
    { label: 'Samples', value: samples, href: samplesPath(dataset) },
    ...(lost ? [step(stages.selected, overview.selected, { stage: 'selected' })] : []),
    step(stages.verification, overview.verification, { stage: 'verification' }),
    step(imported ? 'Accepted, or claimed so' : 'Accepted by the gate', overview.accepted, {
      verdict: 'accepted',
    }),
    step('In, after reviews', overview.in, { state: 'in' }),
    step(stages.sft, overview.sft, { stage: 'sft' }),
    step(stages.rl, overview.rl, { stage: 'rl' }),
  ]
  return (
    <Card title="Funnel" aside="Each bar opens its samples">
      <Bars rows={rows} colour={BLUE} labelWidth={160} />
    </Card>
  )
}

interface Chart {
  title: string
  aside: string
  /** The filter that a bar sets, on top of `among`. */
  by: FilterName
  among?: SampleFilter
  bars: { value: string; count: number; total?: number }[]
  labelWidth: number
  colour: string
  none: string
}

function charts(overview: Overview): Chart[] {
  const noneRejected = overview.rejected === 0 && 'No gate has rejected a sample.'
  const rejections = {
    among: REJECTS,
    colour: RED,
    aside: 'Those with the most',
    none: noneRejected || 'No rejected sample is an evolved one.',
  }
  return [
    {
      ...rejections,
      title: 'Rejections by check',
      aside: 'A sample can fail several',
      by: 'check',
      bars: overview.byCheck,
      labelWidth: 90,
      none: noneRejected || 'No rejection names a check.',
    },
    {
      ...rejections,
      title: 'Rejections by route',
      by: 'route',
      bars: overview.byRoute,
      labelWidth: 160,
    },
    {
      ...rejections,
      title: 'Rejections by operator',
      by: 'operator',
      bars: overview.byOperator,
      labelWidth: 250,
    },
    {
      title: 'Pass rates',
      aside: 'RL leaves out 0% and 100%',
      by: 'passRate',
      bars: overview.byPassRate,
      labelWidth: 160,
      colour: BLUE,
      none: 'No sample has rollouts. A rollouts run measures how often a student passes each.',
    },
    {
      title: 'Reviewers’ error types',
      aside: 'Of the verdicts that stand',
      by: 'error',
      bars: overview.byError,
      labelWidth: 160,
      colour: RED,
      none: 'No reviewer has rejected a sample with an error type.',
    },
  ]
}

export function Breakdowns({ dataset, overview }: Props) {
  return charts(overview).map(({ title, aside, by, among, bars, none, ...look }) => {
    const any = bars.some((bar) => bar.count > 0)
    const rows = bars.map((bar) => ({
      label: filterLabels[by].label(bar.value),
      value: bar.count,
      note: bar.total === undefined ? undefined : `of ${count(bar.total)}`,
      href: samplesPath(dataset, { ...among, [by]: bar.value }),
    }))
    return (
      <Card key={title} title={title} aside={any && aside}>
        {any ? (
          <Bars rows={rows} {...look} />
        ) : (
          <p className="py-4 text-center text-faint">{none}</p>
        )}
      </Card>
    )
  })
}
