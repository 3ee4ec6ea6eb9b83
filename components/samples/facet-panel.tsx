import { keepPreviousData, useQuery } from '@tanstack/react-query'
import clsx from 'clsx'
import { useState } from 'react'
import { facetNames, rangeNames, type FacetName, type SampleFilter } from '@/core/browse/filter'
import { useTRPC, type Outputs } from '../shell/api'
import { count } from '../ui/format'
import { Awaiting } from '../ui/placeholder'
import { filterLabels } from './filter-labels'
import { RangeFields } from './range-fields'
import { SavedViews } from './saved-views'
import { changeFilter } from './use-view'

const FOLDED = 6
/** An evolved set has thousands of operators; the rest are found by typing. */
const UNFOLDED = 100

interface FacetProps {
  name: FacetName
  tally: Outputs['samples']['facets'][FacetName]
  chosen: string | undefined
}

function Facet({ name, tally, chosen }: FacetProps) {
  const [unfolded, setUnfolded] = useState(false)
  const [typed, setTyped] = useState('')
  const { title, label } = filterLabels[name]
  const fits = (value: string) => label(value).toLowerCase().includes(typed.toLowerCase())
  const shown = unfolded
    ? tally.filter(({ value }) => fits(value)).slice(0, UNFOLDED)
    : tally.slice(0, FOLDED)
  if (chosen !== undefined && !shown.some(({ value }) => value === chosen)) {
    shown.push(tally.find(({ value }) => value === chosen) ?? { value: chosen, count: 0 })
  }
  if (tally.length + shown.length === 0) return null
  return (
    <div role="group" aria-label={title}>
      <h2 className="caption px-2 pb-0.5">{title}</h2>
      {unfolded && tally.length > 2 * FOLDED && (
        <input
          aria-label={`Find a value of ${title}`}
          placeholder="Find…"
          className="control mb-1 min-h-7"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      )}
      {shown.map(({ value, count: samples }) => (
        <button
          key={value}
          type="button"
          title={label(value)}
          aria-pressed={value === chosen}
          onClick={() => changeFilter({ [name]: value === chosen ? undefined : value })}
          className={clsx('side-row', value === chosen && 'side-row-chosen')}
        >
          <span className="line-clamp-2 flex-1 wrap-anywhere">{label(value)}</span>{' '}
          <span className={clsx('text-xs tabular-nums', value !== chosen && 'text-faint')}>
            {count(samples)}
          </span>
        </button>
      ))}
      {tally.length > FOLDED && (
        <button
          type="button"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
          className="side-row text-xs text-accent"
        >
          {unfolded ? 'Fewer' : `${count(tally.length - FOLDED)} more`}
        </button>
      )}
    </div>
  )
}

export function FacetPanel({ dataset, filter }: { dataset: string; filter: SampleFilter }) {
  const query = useQuery(
    useTRPC().samples.facets.queryOptions(
      { dataset, filter },
      { placeholderData: keepPreviousData },
    ),
  )
  const { data } = query
  const facet = (name: FacetName) =>
    data && <Facet key={name} name={name} tally={data[name]} chosen={filter[name]?.toString()} />
  return (
    <aside
      aria-label="Filters"
      className="order-first flex w-52 shrink-0 flex-col gap-3 overflow-y-auto border-r bg-sunken px-2 py-3 xl:w-60"
    >
      <SavedViews dataset={dataset} />
      {!data && <Awaiting what="counts" query={query} />}
      {facetNames.slice(0, 3).map(facet)}
      {data &&
        rangeNames.map((name) => <RangeFields key={name} name={name} range={filter[name]} />)}
      {facetNames.slice(3).map(facet)}
    </aside>
  )
}
