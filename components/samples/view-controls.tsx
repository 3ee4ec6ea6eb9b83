import { ArrowDownWideNarrow, ArrowUpNarrowWide, LayoutGrid, Rows3, X } from 'lucide-react'
import { sortKeys, type SampleFilter, type SortKey, type View } from '@/core/browse/filter'
import { useKeys } from '../review/use-keys'
import { tones } from '../ui/badge'
import { Button } from '../ui/button'
import { describeEntry, entriesOf, filterLabels } from './filter-labels'
import { changeFilter, changeView } from './use-view'

export function ViewControls({ view: { sort, layout } }: { view: View }) {
  const { by, descending } = sort ?? { by: 'id', descending: false }
  const sortBy = (by: SortKey, descending: boolean) =>
    changeView({ sort: by === 'id' && !descending ? undefined : { by, descending } })
  const other = layout === 'grid' ? 'table' : 'grid'
  const switchLayout = () => changeView({ layout: other })
  useKeys({ v: switchLayout })
  return (
    <>
      <select
        aria-label="Sort by"
        value={by}
        onChange={({ target }) => sortBy(target.value as SortKey, descending)}
        className="control w-auto shrink-0 px-1.5"
      >
        {sortKeys.map((key) => (
          <option key={key} value={key}>
            By {key === 'id' ? key : filterLabels[key].title.toLowerCase()}
          </option>
        ))}
      </select>
      <Button
        aria-label="Descending"
        title="Reverse the order"
        aria-pressed={descending}
        onClick={() => sortBy(by, !descending)}
      >
        {descending ? <ArrowDownWideNarrow /> : <ArrowUpNarrowWide />}
      </Button>
      <Button
        aria-label={`Show as a ${other}`}
        title={`Show as a ${other} (V)`}
        onClick={switchLayout}
      >
        {other === 'grid' ? <LayoutGrid /> : <Rows3 />}
      </Button>
    </>
  )
}

export function FilterChips({ filter }: { filter: SampleFilter }) {
  const entries = entriesOf(filter)
  return (
    <>
      {entries.map((entry) => (
        <button
          key={entry[0]}
          type="button"
          aria-label={`Remove ${describeEntry(entry)}`}
          title={describeEntry(entry)}
          onClick={() => changeFilter({ [entry[0]]: undefined })}
          className={`flex h-6 max-w-64 items-center gap-1 rounded-md px-1.5 text-xs font-medium hover:bg-accent/15 ${tones.accent}`}
        >
          <span className="truncate">{describeEntry(entry)}</span>
          <X className="size-3 shrink-0" />
        </button>
      ))}
      {entries.length > 1 && (
        <Button small variant="quiet" onClick={() => changeView({ filter: {} })}>
          Clear
        </Button>
      )}
    </>
  )
}
