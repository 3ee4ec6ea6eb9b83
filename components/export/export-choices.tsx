import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { useTRPC, type Inputs } from '../shell/api'
import { Dialog } from '../ui/dialog'
import { Notice } from '../ui/notice'
import { Tick } from '../ui/tick'
import { ExportReport } from './export-report'
import { FormatList } from './format-list'
import { useUnsaved } from './use-unsaved'

export type ExportSelection = Inputs['exports']['export']['selection']

interface Props {
  selection: ExportSelection
  /** False where no sample is simulated, so that there is nothing to ask. */
  maySimulate: boolean
}

/** The formats that a selection can be exported in. The report opens over them. */
export function ExportChoices({ selection, maySimulate }: Props) {
  const exporting = useMutation(useTRPC().exports.export.mutationOptions())
  const [includeSimulated, setIncludeSimulated] = useState(false)
  const unsaved = useUnsaved(selection.dataset)
  const format = exporting.variables?.format

  return (
    <>
      <FormatList
        disabled={unsaved}
        busy={exporting.isPending ? exporting.variables : undefined}
        onChoose={(choice) => exporting.mutate({ ...choice, selection, includeSimulated })}
      />
      <div className="space-y-2 border-t px-4 py-2.5 empty:hidden">
        {maySimulate && (
          <Tick
            checked={includeSimulated}
            onChange={({ target }) => setIncludeSimulated(target.checked)}
          >
            Include simulated samples in trainer formats
          </Tick>
        )}
        {unsaved && (
          <Notice tone="warn">
            An export would miss the verdicts that are not saved. See the top of the page.
          </Notice>
        )}
        {exporting.error && <Notice tone="bad">{exporting.error.message}</Notice>}
      </div>
      {exporting.data && (
        <Dialog
          title={`Export as ${format} ${exporting.variables?.stage?.toUpperCase() ?? ''}`.trim()}
          onClose={exporting.reset}
        >
          <ExportReport report={exporting.data} />
        </Dialog>
      )}
    </>
  )
}
