import { useMutation, useQuery } from '@tanstack/react-query'
import clsx from 'clsx'
import { Plus, X } from 'lucide-react'
import { useState } from 'react'
import { useTRPC } from '../shell/api'
import { Button } from '../ui/button'
import { Confirm } from '../ui/confirm'
import { Dialog } from '../ui/dialog'
import { Field } from '../ui/field'
import { Notice } from '../ui/notice'
import { describeFilter, viewQuery } from './sample-filter'
import { changeView, useView } from './use-view'

export function SavedViews({ dataset }: { dataset: string }) {
  const trpc = useTRPC()
  const { view, query } = useView()
  const views = useQuery(trpc.samples.views.queryOptions({ dataset }))
  /** The name that is being typed. */
  const [name, setName] = useState<string>()
  const [doomed, setDoomed] = useState<string>()
  const onSuccess = () => views.refetch().then(() => setName(undefined))
  const save = useMutation(trpc.samples.saveView.mutationOptions({ onSuccess }))
  const remove = useMutation(trpc.samples.deleteView.mutationOptions({ onSuccess }))
  const taken = views.data?.some((saved) => saved.name === name?.trim())
  const error = views.error ?? remove.error

  return (
    <div role="group" aria-label="Saved views">
      <h2 className="caption px-2 pb-0.5">Saved views</h2>
      {views.data?.map(({ name, view: { filter, sort, layout } }) => {
        const current = viewQuery({ filter, sort, layout }) === query
        return (
          <div key={name} className="flex items-center">
            <button
              type="button"
              title={describeFilter(filter)}
              aria-pressed={current}
              onClick={() => changeView({ filter, sort, layout })}
              className={clsx('side-row min-w-0', current && 'side-row-chosen')}
            >
              <span className="truncate">{name}</span>
            </button>
            <Button
              small
              variant="quiet"
              aria-label={`Delete ${name}`}
              onClick={() => setDoomed(name)}
            >
              <X />
            </Button>
          </div>
        )
      })}
      <button type="button" className="side-row gap-1 text-accent" onClick={() => setName('')}>
        <Plus className="size-3.5" /> Save this view
      </button>
      {error && <Notice tone="bad">{error.message}</Notice>}
      {name !== undefined && (
        <Dialog title="Save this view" onClose={() => setName(undefined)}>
          <form
            className="flex flex-col gap-3"
            onSubmit={(event) => {
              event.preventDefault()
              save.mutate({ dataset, name, view })
            }}
          >
            <Field label="Name" hint={describeFilter(view.filter)}>
              <input
                autoFocus
                required
                maxLength={80}
                value={name}
                onChange={({ target }) => setName(target.value)}
              />
            </Field>
            {save.error && <Notice tone="bad">{save.error.message}</Notice>}
            <Button type="submit" variant="primary" className="self-end" busy={save.isPending}>
              {taken ? 'Replace the view of this name' : 'Save'}
            </Button>
          </form>
        </Dialog>
      )}
      {doomed !== undefined && (
        <Confirm
          title="Delete this view?"
          action="Delete"
          onConfirm={() => remove.mutate({ dataset, name: doomed })}
          onClose={() => setDoomed(undefined)}
        >
          “{doomed}” is deleted for everyone. Its samples stay.
        </Confirm>
      )}
    </div>
  )
}
