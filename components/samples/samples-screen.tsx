'use client'

import { useInfiniteQuery, useQuery } from '@tanstack/react-query'
import { useSearchParams } from 'next/navigation'
import { useTRPC } from '../shell/api'
import { reviewPath } from '../shell/paths'
import { LinkButton } from '../ui/button'
import { plural } from '../ui/format'
import { Awaiting } from '../ui/placeholder'
import { VirtualList } from '../ui/virtual-list'
import { FilterBar } from './filter-bar'
import { NoSamples } from './no-samples'
import { filterQuery, readFilter } from './sample-filter'
import { SampleHeadings, SampleRow } from './sample-row'

export function SamplesScreen({ dataset }: { dataset: string }) {
  const trpc = useTRPC()
  const filter = readFilter(useSearchParams())
  const { data: total } = useQuery(trpc.samples.count.queryOptions({ dataset, filter }))
  const pages = useInfiniteQuery(
    trpc.samples.page.infiniteQueryOptions(
      { dataset, filter },
      // Not kept, since coming back would fetch every page that was ever scrolled past.
      { getNextPageParam: (page) => page.next, gcTime: 0, refetchOnWindowFocus: false },
    ),
  )
  const rows = pages.data?.pages.flatMap((page) => page.rows)
  return (
    <>
      <div className="flex shrink-0 items-center gap-3 border-b px-4 py-2">
        <h1 className="sr-only">Samples</h1>
        <FilterBar dataset={dataset} filter={filter} />
        {total !== undefined && (
          <span className="shrink-0 text-soft tabular-nums">{plural(total, 'sample')}</span>
        )}
        {total !== 0 && (
          <LinkButton variant="primary" href={reviewPath(dataset, filter)}>
            Review these
          </LinkButton>
        )}
      </div>
      {!rows ? (
        <Awaiting what="samples" query={pages} />
      ) : !rows.length ? (
        <NoSamples dataset={dataset} filter={filter} />
      ) : (
        <>
          <SampleHeadings />
          <VirtualList
            key={String(filterQuery(filter))}
            label="Samples"
            rows={rows}
            rowHeight={74}
            pages={pages}
            className="min-h-0 flex-1"
          >
            {(sample) => (
              <SampleRow sample={sample} href={reviewPath(dataset, filter, sample.id)} />
            )}
          </VirtualList>
        </>
      )}
    </>
  )
}
