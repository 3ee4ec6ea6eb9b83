import { ExportChoices } from '../export/export-choices'
import { useIsAllowed } from '../shell/me'
import { Card } from '../ui/page'
import type { Overview } from './charts'

export function ExportCard({ dataset, overview }: { dataset: string; overview: Overview }) {
  if (!useIsAllowed('admin')) return null
  return (
    <Card id="export" title="Export" aside="Trainers get only the samples that are in" flush>
      <ExportChoices selection={{ dataset, filter: {} }} maySimulate={overview.simulated > 0} />
    </Card>
  )
}
