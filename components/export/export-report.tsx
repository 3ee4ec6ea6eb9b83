import { Download } from 'lucide-react'
import type { Outputs } from '../shell/api'
import { buttonClass } from '../ui/button'
import { count, plural } from '../ui/format'
import { Notice } from '../ui/notice'
import { CountList } from './count-list'

export function ExportReport({ report }: { report: Outputs['exports']['export'] }) {
  const { id, name, type, rows, split, leftOut, notes } = report
  return (
    <div className="flex flex-col gap-3">
      <div className="flex items-center justify-between gap-4">
        <p>
          <b className="text-xl font-semibold">{plural(rows, 'row')}</b>{' '}
          {split && split.validation > 0 && (
            <span className="block text-soft">
              {count(split.train)} for training, {count(split.validation)} for validation
            </span>
          )}
        </p>
        {rows > 0 && (
          <a
            href={`/api/downloads/${id}`}
            download={name}
            className={buttonClass({ variant: 'primary' })}
          >
            <Download /> Download {type === 'csv' ? 'CSV' : type}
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
