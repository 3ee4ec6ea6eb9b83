import { stages, type SampleFilter } from '../samples/sample-filter'
import type { Outputs } from '../shell/api'
import { samplesPath } from '../shell/paths'
import { count, words } from '../ui/format'
import { Card } from '../ui/page'
import { Bars, type Row } from './bars'

export type Overview = Outputs['datasets']['overview']

interface Props {
  dataset: string
  overview: Overview
}

export function Funnel({ dataset, overview }: Props) {
  const { seeds, samples, imported } = overview
  const step = (label: string, value: number, filter: SampleFilter): Row => ({
    label,
    value,
    note: `${Math.round((100 * value) / samples)}%`,
    href: samplesPath(dataset, filter),
  })
  const rows = [
    { label: 'Seeds', value: seeds, href: '#seeds' },
    { label: 'Samples', value: samples, href: samplesPath(dataset) },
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
      <Bars rows={rows} colour="var(--color-action)" labelWidth={160} />
    </Card>
  )
}

function Rejections({
  title,
  aside,
  rows,
  labelWidth,
  none,
}: {
  title: string
  aside: string
  rows: Row[]
  labelWidth: number
  none: string
}) {
  return (
    <Card title={title} aside={rows.length > 0 && aside}>
      {rows.length ? (
        <Bars
          rows={rows}
          colour="color-mix(in srgb, var(--color-bad) 75%, transparent)"
          labelWidth={labelWidth}
        />
      ) : (
        <p className="py-4 text-center text-faint">{none}</p>
      )}
    </Card>
  )
}

export function RejectionCharts({ dataset, overview }: Props) {
  const rejected = (filter: SampleFilter) =>
    samplesPath(dataset, { verdict: 'rejected', ...filter })
  const noneRejected = overview.rejected === 0 && 'No sample has been rejected.'
  return (
    <div className="grid grid-cols-2 gap-4">
      <Rejections
        title="Rejections by check"
        aside="A sample can fail several"
        labelWidth={90}
        none={noneRejected || 'No rejection names a check.'}
        rows={overview.byCheck.map(({ check, count }) => ({
          label: words(check),
          value: count,
          href: rejected({ check }),
        }))}
      />
      <Rejections
        title="Rejections by operator"
        aside="Those with the most"
        labelWidth={270}
        none={noneRejected || 'No rejected sample is an evolved one.'}
        rows={overview.byOperator.map(({ operator, total, count: value }) => ({
          label: operator,
          value,
          note: `of ${count(total)}`,
          href: rejected({ operator }),
        }))}
      />
    </div>
  )
}
