import Link from 'next/link'
import type { Audit } from '@/core/audit/audit'
import { claimOf } from '@/core/audit/certificate'
import { drawPath } from '../shell/paths'
import { count, when, words } from '../ui/format'
import { Table } from '../ui/table'

export function AuditList({ dataset, audits }: { dataset: string; audits: Audit[] }) {
  return (
    <Table
      texts={3}
      headings={['Audit', 'Of', 'Result', 'Rows', 'Drawn']}
      rows={audits.map((audit) => [
        <Link key="id" href={drawPath(dataset, audit.id)} className="link whitespace-nowrap">
          Audit {audit.id}
        </Link>,
        audit.of === 'release' ? audit.release : 'Rejects',
        audit.of === 'release' ? claimOf(audit) : words(audit.end?.how ?? 'open'),
        count(audit.size),
        when(audit.createdAt),
      ])}
    />
  )
}
