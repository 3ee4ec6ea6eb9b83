import { useMutation, useQuery } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import { useState } from 'react'
import { useOutboxState } from '../outbox/outbox-provider'
import { useTRPC, type Outputs } from '../shell/api'
import { Button, buttonClass } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { count, plural } from '../ui/format'
import { Notice } from '../ui/notice'
import { Card } from '../ui/page'
import { Awaiting } from '../ui/placeholder'
import type { Overview } from './charts'

function Report({ report, name }: { report: Outputs['datasets']['export']; name: string }) {
  const { id, rows, leftOut, notes } = report
  return (
    <div className="flex flex-col gap-3">
      <div className="flex items-center justify-between gap-4">
        <p className="text-xl font-semibold">{plural(rows, 'row')}</p>
        {rows > 0 && (
          <a
            href={`/api/downloads/${id}`}
            download={name}
            className={buttonClass({ variant: 'primary' })}
          >
            <Download /> Download zip
          </a>
        )}
      </div>
      {leftOut.length > 0 && (
        <section aria-label="Left out">
          <h3 className="caption mb-1">Left out</h3>
          <ul className="divide-y rounded-lg border">
            {leftOut.map((group) => (
              <li key={group.reason} className="flex gap-3 px-3 py-1.5">
                <b className="min-w-8 shrink-0 text-right font-semibold tabular-nums">
                  {count(group.count)}
                </b>{' '}
                {group.reason}
              </li>
            ))}
          </ul>
        </section>
      )}
      {notes.map((note) => (
        <Notice key={note} tone="neutral">
          {note}
        </Notice>
      ))}
    </div>
  )
}

export function ExportCard({ dataset, overview }: { dataset: string; overview: Overview }) {
  const trpc = useTRPC()
  const formats = useQuery(trpc.datasets.formats.queryOptions(undefined, { staleTime: Infinity }))
  const exporting = useMutation(trpc.datasets.export.mutationOptions())
  const [includeSimulated, setIncludeSimulated] = useState(false)
  const { pending, refused } = useOutboxState()
  const unsaved = [...pending, ...refused].some((entry) => entry.dataset === dataset)
  const format = exporting.variables?.format

  return (
    <Card id="export" title="Export" aside="Trainers get only the samples that are in" flush>
      {!formats.data && <Awaiting what="formats" query={formats} />}
      <ul className="divide-y">
        {formats.data?.map(({ name, description }) => (
          <li key={name} className="flex items-center gap-3 px-4 py-1.5">
            <p className="min-w-0 flex-1">
              <b className="block font-medium">{name}</b>
              <span className="text-xs text-soft">{description}</span>
            </p>
            <Button
              small
              aria-label={`Export ${name}`}
              disabled={unsaved || exporting.isPending}
              busy={exporting.isPending && format === name}
              onClick={() => exporting.mutate({ dataset, format: name, includeSimulated })}
            >
              Export
            </Button>
          </li>
        ))}
      </ul>
      <div className="space-y-2 border-t px-4 py-2.5 empty:hidden">
        {overview.simulated > 0 && (
          <label className="flex items-center gap-2 text-soft">
            <input
              type="checkbox"
              className="accent-action"
              checked={includeSimulated}
              onChange={(event) => setIncludeSimulated(event.target.checked)}
            />
            Include simulated samples in trainer formats
          </label>
        )}
        {unsaved && (
          <Notice tone="warn">
            An export would miss the verdicts that are not saved. See the top of the page.
          </Notice>
        )}
        {exporting.error && <Notice tone="bad">{exporting.error.message}</Notice>}
      </div>
      {exporting.data && (
        <Dialog title={`Export as ${format}`} onClose={exporting.reset}>
          <Report report={exporting.data} name={`${dataset}-${format}.zip`} />
        </Dialog>
      )}
    </Card>
  )
}
