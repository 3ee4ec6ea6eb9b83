'use client'

import { useQuery } from '@tanstack/react-query'
import type { RowSelectionState } from '@tanstack/react-table'
import { memo, useState } from 'react'
import { MAX_TICKED } from '@/core/browse/filter'
import { useTRPC } from '../shell/api'
import { Button } from '../ui/button'
import { count, plural } from '../ui/format'
import { Awaiting } from '../ui/placeholder'
import { useWidth } from '../ui/use-width'
import { BulkNotice } from './bulk-review'
import { FacetPanel } from './facet-panel'
import { NoSamples } from './no-samples'
import { filterQuery } from './sample-filter'
import { SampleList, type Opener } from './sample-list'
import { SearchBox } from './search-box'
import { SelectionActions } from './selection-actions'
import { useBulk } from './use-bulk'
import { useView } from './use-view'
import { FilterChips, ViewControls } from './view-controls'

export const SamplesScreen = memo(function SamplesScreen({
  dataset,
  ...opener
}: { dataset: string } & Opener) {
  const trpc = useTRPC()
  const { view, query, topRow } = useView()
  const { filter, sort } = view
  const [measured, width] = useWidth()
  const bulk = useBulk(dataset)
  const counted = useQuery(trpc.samples.count.queryOptions({ dataset, filter }))
  // While a large dataset is being indexed, its first page comes well before its count.
  const opening = useQuery(
    trpc.samples.page.queryOptions({ dataset, filter, sort, cursor: 0 }, { enabled: !topRow }),
  )
  const [shown, setShown] = useState<string>()
  const total = counted.data ?? (topRow && shown !== query ? undefined : opening.data?.rows.length)
  if (total && shown !== query) setShown(query)

  // Ticks end with their filter, so that no action reaches a sample that is not listed.
  const [ticked, setTicked] = useState<RowSelectionState>({})
  const [tickedUnder, setTickedUnder] = useState('')
  if (tickedUnder !== String(filterQuery(filter))) {
    setTickedUnder(String(filterQuery(filter)))
    setTicked({})
  }
  const ids = Object.keys(ticked).map(Number)
  const tooMany = ids.length > MAX_TICKED

  return (
    <div className="flex min-h-0 flex-1">
      <div ref={measured} className="flex min-w-0 flex-1 flex-col">
        <h1 className="sr-only">Samples</h1>
        <div className="flex shrink-0 items-center gap-1.5 px-4 pt-2">
          <SearchBox search={filter.search} />
          <ViewControls view={view} />
        </div>
        <div className="flex min-h-10 shrink-0 flex-wrap items-center gap-1.5 border-b px-4 py-2">
          <span role="status" aria-label="Listed" className="mr-1 font-medium tabular-nums">
            {ids.length > 0 && `${count(ids.length)} ticked of `}
            {counted.data === undefined ? 'Counting…' : plural(counted.data, 'sample')}
          </span>
          {tooMany && <span className="text-bad">Tick at most {MAX_TICKED}, or use a filter.</span>}
          {ids.length > 0 && (
            <Button small variant="quiet" onClick={() => setTicked({})}>
              Untick all
            </Button>
          )}
          <FilterChips filter={filter} />
          <SelectionActions
            selection={{ dataset, filter: ids.length ? { ids } : filter }}
            total={tooMany ? 0 : ids.length || counted.data}
            sort={sort}
            bulk={bulk}
            onJudged={() => setTicked({})}
          />
        </div>
        <BulkNotice bulk={bulk} />
        {total === undefined || !width ? (
          <Awaiting what="samples" query={counted} />
        ) : total === 0 ? (
          <NoSamples dataset={dataset} filter={filter} />
        ) : (
          <SampleList
            key={query}
            {...{ dataset, view, total, topRow, width, ticked, ...opener }}
            onTick={setTicked}
          />
        )}
      </div>
      <FacetPanel dataset={dataset} filter={filter} />
    </div>
  )
})
