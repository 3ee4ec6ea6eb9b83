import { useState } from 'react'
import { allows } from '@/core/access/roles'
import type { View } from '@/core/browse/filter'
import { ExportDialog } from '../export/export-dialog'
import { queuePath } from '../review/queue-address'
import type { Inputs } from '../shell/api'
import { useMe } from '../shell/me'
import { Button, LinkButton } from '../ui/button'
import { BulkDialog } from './bulk-review'
import { RerunDialog } from './rerun-dialog'
import type { Bulk } from './use-bulk'

const actions = {
  reject: { label: 'Reject', by: 'reviewer' },
  'bad-question': { label: 'Bad question', by: 'reviewer' },
  rerun: { label: 'Re-run', by: 'admin' },
  export: { label: 'Export', by: 'admin' },
} as const
type Action = keyof typeof actions

interface Props {
  selection: Inputs['samples']['count']
  sort: View['sort']
  /** Undefined while they are counted. */
  total: number | undefined
  bulk: Bulk
  onJudged: () => void
}

/** What can be done with the ticked samples or, where none is ticked, with all that are listed. */
export function SelectionActions({ selection, sort, total, bulk, onJudged }: Props) {
  const [open, setOpen] = useState<Action>()
  const { role } = useMe()
  const onClose = () => setOpen(undefined)
  return (
    <div className="ml-auto flex shrink-0 gap-1">
      {Object.entries(actions)
        .filter(([, { by }]) => allows(role, by))
        .map(([action, { label }]) => (
          <Button
            key={action}
            small
            disabled={!total}
            onClick={() => {
              if (!bulk.apply.isPending) bulk.apply.reset()
              setOpen(action as Action)
            }}
          >
            {label}…
          </Button>
        ))}
      {total !== 0 && (
        <LinkButton small variant="primary" href={queuePath({ ...selection, sort })}>
          Review these
        </LinkButton>
      )}
      {open === 'export' && <ExportDialog selection={selection} onClose={onClose} />}
      {open === 'rerun' && (
        <RerunDialog selection={selection} total={total ?? 0} onClose={onClose} />
      )}
      {(open === 'reject' || open === 'bad-question') && (
        <BulkDialog
          {...{ selection, bulk, onClose }}
          decision={open}
          expected={total ?? 0}
          onDone={() => {
            onClose()
            onJudged()
          }}
        />
      )}
    </div>
  )
}
