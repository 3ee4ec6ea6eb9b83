import type { Outputs } from '../shell/api'
import { count } from '../ui/format'
import { Notice } from '../ui/notice'
import { Stat, Stats } from '../ui/stat'
import { inFormTerms } from './reading-options'

export type Update = Outputs['imports']['run'] extends AsyncIterable<infer Each> ? Each : never
export type Report = NonNullable<Update['report']>

export function ImportReport({ report }: { report: Report }) {
  const { skipped, skips, missingImages } = report
  return (
    <section aria-label="Import report" className="flex flex-col gap-3">
      <Stats>
        <Stat label="Imported" value={report.imported} />
        <Stat label="Unchanged" value={report.unchanged} />
        <Stat label="Skipped" value={skipped} />
        <Stat label="Missing images" value={missingImages} />
      </Stats>
      {report.cancelled && (
        <Notice tone="warn">
          Cancelled. These rows are kept, and importing again adds the rest.
        </Notice>
      )}
      {report.notes.map((note) => (
        <Notice key={note} tone={missingImages ? 'warn' : 'neutral'}>
          {inFormTerms(note)}
        </Notice>
      ))}
      {skipped > 0 && (
        <div>
          <h3 className="caption mb-1">
            {skipped > skips.length
              ? `The first ${count(skips.length)} skipped rows`
              : 'Skipped rows'}
            . Mend them and import again: nothing is imported twice.
          </h3>
          <ul tabIndex={0} className="max-h-56 divide-y overflow-y-auto rounded-lg border">
            {skips.map(({ place, reason }, index) => (
              <li key={index} className="flex gap-3 px-3 py-1.5 wrap-anywhere">
                <span className="max-w-[40%] min-w-16 shrink-0 text-soft">{place}</span>{' '}
                {inFormTerms(reason)}
              </li>
            ))}
          </ul>
        </div>
      )}
    </section>
  )
}
