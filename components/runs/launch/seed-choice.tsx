import { useInfiniteQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { LaunchMode } from '@/core/run-settings'
import { useTRPC } from '../../shell/api'
import { MathText } from '../../text/math-text'
import { Button } from '../../ui/button'
import { Dialog } from '../../ui/dialog'
import { Field } from '../../ui/field'
import { plural } from '../../ui/format'
import { Thumbnail } from '../../ui/picture'
import { Awaiting } from '../../ui/placeholder'
import { Tick } from '../../ui/tick'
import { VirtualList } from '../../ui/virtual-list'
import { FIELD_ROW, Fold } from './parts'

interface Picking {
  dataset: string
  picked: number[]
  onPick: (ids: number[]) => void
}

function SeedPicker({ dataset, picked, onPick }: Picking) {
  const pages = useInfiniteQuery(
    useTRPC().datasets.seeds.infiniteQueryOptions(
      { dataset },
      { getNextPageParam: ({ next }) => next },
    ),
  )
  const rows = pages.data?.pages.flatMap((page) => page.rows)
  if (!rows) return <Awaiting what="seeds" query={pages} />
  const toggle = (id: number) =>
    onPick(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id])
  return (
    <VirtualList label="Seeds" rows={rows} rowHeight={64} pages={pages} className="max-h-[60vh]">
      {({ id, images, question }) => (
        <label className="flex size-full cursor-pointer items-center gap-3 px-1 hover:bg-sunken">
          <input
            type="checkbox"
            className="accent-action"
            checked={picked.includes(id)}
            onChange={() => toggle(id)}
          />
          <Thumbnail hash={images[0]} width={160} className="h-12 w-18" />
          <span className="line-clamp-2 flex-1">
            <MathText>{question}</MathText>
          </span>
        </label>
      )}
    </VirtualList>
  )
}

export function SeedChoice({ mode, ...picking }: Picking & { mode: LaunchMode }) {
  const [open, setOpen] = useState(false)
  const { picked, onPick } = picking
  return (
    <Fold title="Which seeds">
      <div className={FIELD_ROW}>
        <div className="col-span-2">
          <Field label="Containing" hint="In the question or the source id">
            <input name="search" type="search" />
          </Field>
        </div>
        <Field label="Form">
          <select name="form">
            <option value="">Any</option>
            <option value="multiple-choice">Multiple choice</option>
            <option value="open">Open</option>
          </select>
        </Field>
        {mode === 'evolve' && (
          <div className="col-span-2">
            <Field label="Start from" hint="Samples are taken by priority, within the RL band">
              <select name="from">
                <option value="seeds">The seeds themselves</option>
                <option value="samples">Their samples that are in: a further round</option>
              </select>
            </Field>
          </div>
        )}
      </div>
      <div className="flex items-center gap-3">
        <Button onClick={() => setOpen(true)}>Pick seeds</Button>
        {picked.length > 0 && (
          <Button variant="quiet" onClick={() => onPick([])}>
            Clear {plural(picked.length, 'picked seed')}
          </Button>
        )}
        {mode !== 'calibrate' && <Tick name="again">Include what an earlier run finished</Tick>}
      </div>
      {picked.map((id) => (
        <input key={id} type="hidden" name="seed" value={id} />
      ))}
      {open && (
        <Dialog title={`${plural(picked.length, 'seed')} picked`} onClose={() => setOpen(false)}>
          <SeedPicker {...picking} />
        </Dialog>
      )}
    </Fold>
  )
}
