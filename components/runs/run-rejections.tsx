import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { Bars, RED } from '../overview/bars'
import { filterLabels } from '../samples/filter-labels'
import { useTRPC } from '../shell/api'
import { samplesPath } from '../shell/paths'
import { Card } from '../ui/page'
import { refreshing, type Run } from './run-summary'

export function RunRejections({ run }: { run: Run }) {
  const { data = [] } = useQuery(
    useTRPC().runs.rejections.queryOptions(
      { id: run.id, state: run.state },
      { refetchInterval: refreshing(run), placeholderData: keepPreviousData },
    ),
  )
  if (data.length === 0) return null
  const rows = data.map(({ check, count }) => ({
    label: filterLabels.check.label(check),
    value: count,
    href: samplesPath(run.dataset, { run: run.id, verdict: 'rejected', check }),
  }))
  return (
    <Card title="Rejections by check" aside="A sample may fail several">
      <Bars rows={rows} colour={RED} labelWidth={96} />
    </Card>
  )
}
