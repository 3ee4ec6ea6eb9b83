import type { ReactNode } from 'react'
import { Button } from './button'
import { Dialog } from './dialog'

interface Props {
  title: string
  action: string
  onConfirm: () => void
  onClose: () => void
  children: ReactNode
}

export function Confirm({ title, action, onConfirm, onClose, children }: Props) {
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="text-soft">{children}</p>
      <div className="mt-4 flex justify-end gap-2">
        <Button onClick={onClose}>Go back</Button>
        <Button
          variant="danger"
          onClick={() => {
            onConfirm()
            onClose()
          }}
        >
          {action}
        </Button>
      </div>
    </Dialog>
  )
}
