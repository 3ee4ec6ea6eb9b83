import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { useSearchParams } from 'next/navigation'
import { useState, type FormEvent } from 'react'
import { useTRPC, useTRPCClient, type Inputs } from '../shell/api'
import { Button } from '../ui/button'
import { Field, textIn } from '../ui/field'
import { plural, words } from '../ui/format'
import { Notice } from '../ui/notice'
import type { Report } from './import-report'
import type { Found } from './source-picker'

const MAPPED_FIELDS = ['question', 'answer', 'choices', 'images']

/** A dataset name made from a source's file name. */
const suggestedName = (source: string) =>
  (source.split(/[/\\]/).at(-1) ?? '')
    .replace(/\.(jsonl|ndjson)$/i, '')
    .replaceAll(/[^\p{L}\p{N}._-]+/gu, '-')
    .replace(/^[._-]+/, '')
    .slice(0, 64)

interface Props {
  found: Found
  onImported: (report: Report) => void
  onCancel: () => void
}

export function ImportForm({ found: { origin, sources }, onImported, onCancel }: Props) {
  const [trpc, client, queries] = [useTRPC(), useTRPCClient(), useQueryClient()]
  const into = useSearchParams().get('into')
  const [source, setSource] = useState(sources[0]?.name ?? '')
  const [typed, setTyped] = useState(into)
  const [rows, setRows] = useState(0)
  const dataset = typed ?? suggestedName(source)
  const exists = useQuery(trpc.datasets.names.queryOptions()).data?.includes(dataset.trim())

  const importing = useMutation({
    async mutationFn(request: Inputs['imports']['run']) {
      for await (const { rows, report } of await client.imports.run.mutate(request)) {
        if (report) onImported(report)
        else setRows(rows)
      }
    },
    onSettled: () => queries.invalidateQueries(),
  })

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault()
    const columns = MAPPED_FIELDS.map((field) => [field, textIn(event.currentTarget, field).trim()])
    const map = Object.fromEntries(columns.filter(([, column]) => column))
    setRows(0)
    importing.mutate({ origin, source, dataset, map })
  }

  return (
    <form onSubmit={submit}>
      <fieldset disabled={importing.isPending} className="flex min-w-0 flex-col gap-3">
        <div className="grid grid-cols-[3fr_2fr] gap-6">
          <Field
            label="Source"
            hint={sources.length > 1 && `${sources.length} were found. Import one at a time.`}
          >
            <select value={source} onChange={(event) => setSource(event.target.value)}>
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
              onChange={(event) => setTyped(event.target.value)}
            />
          </Field>
        </div>
        <details open={importing.error?.message.includes('column') || undefined}>
          <summary className="w-fit text-soft">
            Name the columns, if the usual names do not fit
          </summary>
          <div className="mt-2 grid grid-cols-4 gap-3">
            {MAPPED_FIELDS.map((field) => (
              <Field key={field} label={`${words(field)} column`}>
                <input name={field} spellCheck={false} placeholder="Found by its name" />
              </Field>
            ))}
          </div>
        </details>
        {importing.error && <Notice tone="bad">{importing.error.message}</Notice>}
        <div className="flex items-center gap-2">
          <Button type="submit" variant="primary" busy={importing.isPending}>
            Import
          </Button>
          <Button onClick={onCancel}>Cancel</Button>
          <p role="status" className="text-soft tabular-nums">
            {importing.isPending && `${plural(rows, 'row')} read…`}
          </p>
        </div>
      </fieldset>
    </form>
  )
}
