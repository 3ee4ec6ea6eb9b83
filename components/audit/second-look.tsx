import { useQuery } from '@tanstack/react-query'
import { doubts, SPELLING_ONLY } from '@/core/review/review'
import { useTRPC } from '../shell/api'
import { reviewPath } from '../shell/paths'
import { words } from '../ui/format'
import { Card } from '../ui/page'
import { Awaiting, Empty } from '../ui/placeholder'
import { CountLink } from './count-link'
import { Table } from '../ui/table'

export function SecondLook({ dataset }: { dataset: string }) {
  const flags = useQuery(useTRPC().audits.secondLook.queryOptions({ dataset }))
  if (!flags.data) return <Awaiting what="the flags" query={flags} />
  if (flags.data.every(({ samples }) => samples === 0)) {
    return (
      <Empty title="No flag awaits a review">
        Each trace is examined as it is stored, with no model call.
      </Empty>
    )
  }
  return (
    <Card title="Flags" aside="Raised with no model call" flush>
      <Table
        texts={3}
        headings={['Flag', 'Meaning', 'Until reviewed or re-run', 'To review']}
        rows={flags.data.map(({ flag, samples }) => [
          words(flag),
          ...(flag === SPELLING_ONLY
            ? ['The source rejected it only for how the answer was written.', 'Out']
            : [doubts[flag], 'Held']),
          <CountLink
            key={flag}
            value={samples}
            href={reviewPath(dataset, { flag, reviewed: 'no' })}
          />,
        ])}
      />
    </Card>
  )
}
