import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { ChevronDown, ChevronRight } from 'lucide-react'
import { useSearchParams } from 'next/navigation'
import { useState, type FormEvent } from 'react'
import { useTRPC, useTRPCClient } from '../shell/api'
import { Button } from '../ui/button'
import { Field, numberIn, textIn } from '../ui/field'
import { plural } from '../ui/format'
import { Notice } from '../ui/notice'
import { Loading } from '../ui/placeholder'
import { ProgressBar } from '../ui/progress-bar'
import { ColumnMapping } from './column-mapping'
import { PreviewTable } from './import-preview'
import type { Report } from './import-report'
import { inFormTerms, ReadingOptions, type Reading } from './reading-options'
import type { Found } from './source-picker'
import { useImport } from './use-import'

/** A dataset name made from a source's file name. */
const suggestedName = (source: string) =>
  (source.split(/[/\\]/).at(-1) ?? '')
    .replace(/(-\*)?\.\w+$/, '')
    .replaceAll(/[^\p{L}\p{N}._-]+/gu, '-')
    .replace(/^[._-]+/, '')
    .slice(0, 64)

interface Props {
  found: Found
  onImported: (report: Report) => void
  onCancel: () => void
}

export function ImportForm({ found: { origin, sources }, onImported, onCancel }: Props) {
  const [trpc, client] = [useTRPC(), useTRPCClient()]
  const [reading, setReading] = useState<Reading>({ source: sources[0]?.name })
  const [typed, setTyped] = useState(useSearchParams().get('into'))
  const [showsMore, setShowsMore] = useState(false)
  const { importing, progress, cancelling } = useImport(onImported)
  const { source = '', map = {} } = reading
  const dataset = typed ?? suggestedName(origin.path?.startsWith('hf:') ? origin.path : source)
  const exists = useQuery(trpc.datasets.names.queryOptions()).data?.includes(dataset.trim())

  const preview = useQuery({
    queryKey: ['import-preview', origin, reading],
    queryFn: ({ signal }) => client.imports.preview.mutate({ origin, ...reading }, { signal }),
    placeholderData: keepPreviousData,
    staleTime: 'static',
    gcTime: 0,
  })
  const { columns, rows = [], notes = [], refusal } = preview.data ?? {}
  const problem = importing.error?.message ?? preview.error?.message ?? refusal

  function change(part: Reading) {
    importing.reset()
    setReading({ ...reading, ...part })
  }

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault()
    const form = event.currentTarget
    const rest = { licence: textIn(form, 'licence'), limit: numberIn(form, 'limit') }
    importing.mutate({ origin, dataset, ...reading, ...rest })
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-3">
      <fieldset disabled={importing.isPending} className="flex min-w-0 flex-col gap-3">
        <div className="grid grid-cols-5 gap-3 *:first:col-span-3 *:last:col-span-2">
          <Field
            label="Source"
            hint={sources.length > 1 && `${sources.length} were found. Import one at a time.`}
          >
            <select
              value={source}
              onChange={({ target }) => change({ source: target.value, map: {} })}
            >
              {sources.map(({ name, format }) => (
                <option key={name} value={name}>
                  {name} ({format})
                </option>
              ))}
            </select>
          </Field>
          <Field
            label="Dataset name"
            hint={exists ? 'This dataset exists, and will be added to.' : 'A new dataset.'}
          >
            <input
              autoFocus
              required
              value={dataset}
              onChange={({ target }) => setTyped(target.value)}
            />
          </Field>
        </div>
        {columns && (
          <ColumnMapping
            columns={columns}
            map={map}
            showsAll={showsMore}
            onChange={(map) => change({ map })}
          />
        )}
        <div hidden={!showsMore}>
          <ReadingOptions reading={reading} onChange={change} />
        </div>
      </fieldset>
      {problem && <Notice tone="bad">{inFormTerms(problem)}</Notice>}
      {notes.map((note) => (
        <Notice key={note} tone="neutral">
          {inFormTerms(note)}
        </Notice>
      ))}
      <div className="flex items-center gap-2">
        <Button type="submit" variant="primary" busy={importing.isPending}>
          Import
        </Button>
        {importing.isPending ? (
          <>
            <Button
              disabled={!progress || cancelling.isSuccess}
              onClick={() => cancelling.mutate(origin)}
            >
              Cancel
            </Button>
            <div className="ml-2 w-64 shrink-0">
              <ProgressBar label="Import" done={progress?.share ?? 0} total={1} />
            </div>
            <p role="status" className="truncate text-soft tabular-nums">
              {progress?.step ?? `${plural(progress?.rows ?? 0, 'row')} read…`}
            </p>
          </>
        ) : (
          <>
            <Button onClick={onCancel}>Cancel</Button>
            <Button
              variant="quiet"
              className="ml-auto"
              aria-expanded={showsMore}
              onClick={() => setShowsMore(!showsMore)}
            >
              {showsMore ? <ChevronDown /> : <ChevronRight />} More options
            </Button>
          </>
        )}
      </div>
      {preview.isPending && <Loading what="the first rows" />}
      {rows.length > 0 && (
        <div className="rounded-lg border">
          <PreviewTable rows={rows} stale={preview.isPlaceholderData} />
        </div>
      )}
    </form>
  )
}
