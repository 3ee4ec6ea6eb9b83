import type { ReactNode } from 'react'
import { Dialog } from '../ui/dialog'
import { Field } from '../ui/field'

interface Props {
  title: string
  label: string
  secret: string
  onClose(): void
  children: ReactNode
}

/** A link or token of which the server keeps only a digest. */
export function ShownOnce({ title, label, secret, onClose, children }: Props) {
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="mb-3 text-soft">{children}</p>
      <Field label={label} hint="Copy it now. It is not shown again.">
        <input readOnly autoFocus value={secret} onFocus={({ target }) => target.select()} />
      </Field>
    </Dialog>
  )
}
