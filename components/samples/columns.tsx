import {
  createColumnHelper,
  rowSelectionFeature,
  rowSortingFeature,
  tableFeatures,
} from '@tanstack/react-table'
import { describeReview } from '../review/describe-review'
import type { Outputs } from '../shell/api'
import { MathText } from '../text/math-text'
import { SimulatedBadge } from '../ui/badge'
import { percent, words } from '../ui/format'
import { Thumbnail } from '../ui/picture'
import { filterLabels } from './filter-labels'
import { StateBadge, VerdictBadge } from './standing'

export type Sample = Outputs['samples']['page']['rows'][number]

export const features = tableFeatures({ rowSortingFeature, rowSelectionFeature })
export type Features = typeof features

function Note({ parts }: { parts: (string | null | false)[] }) {
  const text = parts.filter(Boolean).join(' · ')
  return (
    <span title={text} className="mt-0.5 block truncate text-xs text-faint">
      {text}
    </span>
  )
}

export function Question({ sample }: { sample: Sample }) {
  return (
    <>
      <span className="line-clamp-2 max-h-11">
        <MathText>{sample.question}</MathText>
      </span>
      <Note parts={[`#${sample.id}`, sample.sourceId, sample.operator]} />
    </>
  )
}

export function Answer({ sample: { answer, withheld } }: { sample: Sample }) {
  if (withheld) return <span className="font-normal text-faint">Blind</span>
  return answer !== null && <MathText answer>{answer}</MathText>
}

function Share({ label, value }: { label: string; value: number | null }) {
  return (
    <span className="block text-right text-soft tabular-nums">
      <span className="sr-only">{label} </span>
      {value === null ? '–' : percent(value)}
    </span>
  )
}

const column = createColumnHelper<Features, Sample>()

/** A sortable column's id is its sort key. */
export const columns = column.columns([
  column.display({
    id: 'figure',
    header: 'Figure',
    cell: ({ row }) => <Thumbnail hash={row.original.image} width={160} className="h-14 w-20" />,
  }),
  column.display({
    id: 'question',
    header: 'Question',
    cell: ({ row }) => <Question sample={row.original} />,
  }),
  column.display({
    id: 'answer',
    header: 'Answer',
    cell: ({ row: { original } }) => (
      <span className="line-clamp-2 font-medium">
        <Answer sample={original} />
      </span>
    ),
  }),
  column.accessor('verdict', {
    header: 'Verdict',
    cell: ({ row: { original: sample } }) => (
      <>
        <span className="flex flex-wrap gap-1">
          <VerdictBadge verdict={sample.verdict} imported={sample.imported} />
          {sample.simulated && <SimulatedBadge />}
        </span>
        <Note parts={sample.failedChecks.map(filterLabels.check.label)} />
      </>
    ),
  }),
  column.accessor('state', {
    header: 'State',
    cell: ({
      row: {
        original: { state, overridden, decision, flags },
      },
    }) => (
      <>
        <StateBadge state={state} overridden={overridden} />
        <Note parts={[decision && describeReview({ decision }), ...flags.map(words)]} />
      </>
    ),
  }),
  column.accessor('confidence', {
    header: 'Confidence',
    cell: ({ getValue }) => <Share label="Confidence" value={getValue()} />,
  }),
  column.accessor('passRate', {
    header: 'Pass rate',
    cell: ({ getValue }) => <Share label="Pass rate" value={getValue()} />,
  }),
])
