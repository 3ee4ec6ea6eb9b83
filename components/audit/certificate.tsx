import { resultOf, type ReleaseAudit } from '@/core/audit/audit'
import { ASSUMPTIONS, claimOf, recordLines } from '@/core/audit/certificate'
import { Notice } from '../ui/notice'
import { Card } from '../ui/page'

export function Certificate({ audit }: { audit: ReleaseAudit }) {
  const lists = { Record: recordLines(audit), Assumptions: ASSUMPTIONS }
  return (
    <Card title="Certificate" aside="Also in the dataset card of each export">
      <Notice tone={resultOf(audit)?.passed ? 'good' : 'warn'}>
        <b className="text-base font-semibold">{claimOf(audit)}</b>
      </Notice>
      <div className="mt-4 grid gap-6 md:grid-cols-2">
        {Object.entries(lists).map(([title, lines]) => (
          <div key={title}>
            <h3 className="caption mb-1">{title}</h3>
            <ul className="list-disc space-y-0.5 pl-4 wrap-anywhere">
              {lines.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </Card>
  )
}
