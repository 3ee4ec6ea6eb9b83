import { useState } from 'react'
import type { RangeName } from '@/core/browse/filter'
import { boundsOf } from '@/core/browse/range'
import { filterLabels } from './filter-labels'
import { changeFilter } from './use-view'

type Ends = [low: string, high: string]

const asPercent = (share?: number) => (share === undefined ? '' : `${+(share * 100).toFixed(4)}`)
const asShare = (percent: string) => +(Math.min(100, Math.max(0, +percent)) / 100).toFixed(6)

function rangeOf([low, high]: Ends): string | undefined {
  if (!low && !high) return undefined
  return [asShare(low), asShare(high || '100')].sort((a, b) => a - b).join('..')
}

/** Two percentages, applied on Enter or on leaving a field. */
export function RangeFields({ name, range }: { name: RangeName; range: string | undefined }) {
  const [draft, setDraft] = useState<Ends>()
  const { gt, gte = gt, lt, lte = lt } = range ? boundsOf(range) : {}
  const ends = draft ?? [asPercent(gte), asPercent(lte)]
  const { title } = filterLabels[name]
  function apply() {
    if (draft) changeFilter({ [name]: rangeOf(draft) })
    setDraft(undefined)
  }
  const field = (end: 0 | 1) => (
    <input
      type="number"
      min={0}
      max={100}
      step="any"
      aria-label={`${title} ${end ? 'to' : 'from'}`}
      placeholder={end ? '100' : '0'}
      className="control min-h-7 px-2"
      value={ends[end]}
      onChange={({ target }) => setDraft(ends.with(end, target.value) as Ends)}
      onBlur={apply}
      onKeyDown={({ key }) => key === 'Enter' && apply()}
    />
  )
  return (
    <div role="group" aria-label={title} className="px-2">
      <h2 className="caption pb-1">{title}</h2>
      <div className="flex items-center gap-1.5 text-faint [&>input]:text-ink">
        {field(0)} to {field(1)} %
      </div>
    </div>
  )
}
