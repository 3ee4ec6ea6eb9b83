import { useMutation } from '@tanstack/react-query'
import { ExportReport } from '../export/export-report'
import { FormatList } from '../export/format-list'
import { useTRPC } from '../shell/api'
import { Dialog } from '../ui/dialog'
import { Notice } from '../ui/notice'
import { Card } from '../ui/page'

export function ReleaseDownload({ dataset, release }: { dataset: string; release: string }) {
  const exporting = useMutation(useTRPC().exports.release.mutationOptions())
  return (
    <Card title="Download" aside="With its card, starter settings and reward" flush>
      <FormatList
        trainingOnly
        busy={exporting.isPending ? exporting.variables : undefined}
        onChoose={(choice) => exporting.mutate({ ...choice, dataset, release })}
      />
      {exporting.error && (
        <div className="border-t px-4 py-2.5">
          <Notice tone="bad">{exporting.error.message}</Notice>
        </div>
      )}
      {exporting.data && (
        <Dialog title={`${release} as ${exporting.variables.format}`} onClose={exporting.reset}>
          <ExportReport report={exporting.data} />
        </Dialog>
      )}
    </Card>
  )
}
