import { Download } from 'lucide-react'
import type { Outputs } from '../shell/api'
import { buttonClass } from '../ui/button'
import { plural } from '../ui/format'
import { Notice } from '../ui/notice'
import { CountList } from './count-list'

export function ExportReport({
  report,
  name,
}: {
  report: Outputs['exports']['export']
  name: string
}) {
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
      <CountList title="Left out" groups={leftOut} />
      {notes.map((note) => (
        <Notice key={note} tone="neutral">
          {note}
        </Notice>
      ))}
    </div>
  )
}
