import { useInfiniteQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { AnswerText } from '../review/answer'
import { useTRPC, type Outputs } from '../shell/api'
import { Choices } from '../text/choices'
import { MathText } from '../text/math-text'
import { Badge } from '../ui/badge'
import { Dialog } from '../ui/dialog'
import { plural } from '../ui/format'
import { Card } from '../ui/page'
import { imageUrl, Thumbnail } from '../ui/picture'
import { Awaiting } from '../ui/placeholder'
import { VirtualList } from '../ui/virtual-list'

type Seed = Outputs['datasets']['seeds']['rows'][number]

function SeedDialog({ seed, onClose }: { seed: Seed; onClose: () => void }) {
  return (
    <Dialog title={`Seed ${seed.sourceId}`} onClose={onClose}>
      <div className="space-y-3">
        {seed.images.map((hash, index) => (
          <img
            key={index}
            src={imageUrl(hash)}
            alt={`Image ${index + 1}`}
            className="mx-auto max-h-96 rounded"
          />
        ))}
        <div className="text-base whitespace-pre-line">
          <MathText>{seed.question}</MathText>
        </div>
        <Choices choices={seed.choices} marked={seed.answer} />
        <p>
          <span className="text-faint">Supplied answer </span>
          {seed.answer !== null && <MathText answer>{seed.answer}</MathText>}
          {seed.answer === null && (seed.withheld ? 'Withheld, as review is blind' : 'None')}
        </p>
        {seed.missingImages.length > 0 && (
          <p className="wrap-anywhere text-warn">Not found: {seed.missingImages.join(', ')}</p>
        )}
      </div>
    </Dialog>
  )
}

export function Seeds({ dataset, total }: { dataset: string; total: number }) {
  const [opened, setOpened] = useState<Seed>()
  const pages = useInfiniteQuery(
    useTRPC().datasets.seeds.infiniteQueryOptions(
      { dataset },
      { getNextPageParam: (page) => page.next, gcTime: 0, refetchOnWindowFocus: false },
    ),
  )
  const rows = pages.data?.pages.flatMap((page) => page.rows)
  return (
    <Card id="seeds" title="Seeds" aside={plural(total, 'seed')} flush>
      {!rows ? (
        <Awaiting what="seeds" query={pages} />
      ) : (
        <VirtualList label="Seeds" rows={rows} rowHeight={74} pages={pages} className="max-h-120">
          {(seed) => (
            <button
              type="button"
              onClick={() => setOpened(seed)}
              className="flex size-full items-center gap-4 px-4 text-left -outline-offset-2 hover:bg-sunken"
            >
              <Thumbnail hash={seed.images[0]} width={160} className="h-14 w-20" />
              <span className="min-w-0 flex-1">
                <span className="line-clamp-2 max-h-11">
                  <MathText>{seed.question}</MathText>
                </span>
                <span className="mt-0.5 block truncate text-xs text-faint">
                  {seed.sourceId}
                  {seed.images.length > 1 && ` · ${seed.images.length} images`}
                </span>
              </span>
              {seed.missingImages.length > 0 && <Badge tone="warn">Image missing</Badge>}
              <span className="line-clamp-2 w-48 font-medium">
                {seed.answer !== null && <AnswerText answer={seed.answer} choices={seed.choices} />}
              </span>
            </button>
          )}
        </VirtualList>
      )}
      {opened && <SeedDialog seed={opened} onClose={() => setOpened(undefined)} />}
    </Card>
  )
}
