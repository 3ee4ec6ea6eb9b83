import { Dialog } from '../ui/dialog'
import { ExportChoices, type ExportSelection } from './export-choices'

interface Props {
  selection: ExportSelection
  onClose: () => void
}

/** Exports any selection of a dataset's samples, in any format. */
export function ExportDialog({ selection, onClose }: Props) {
  return (
    <Dialog title="Export these samples" onClose={onClose}>
      <div className="-m-4">
        <ExportChoices selection={selection} maySimulate />
      </div>
    </Dialog>
  )
}
