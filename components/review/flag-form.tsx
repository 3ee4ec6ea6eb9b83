import { useState } from 'react'
import { Field } from '../ui/field'
import { BarForm } from './bar'

interface Props {
  onSubmit: (note: string) => void
  onCancel: () => void
}

export function FlagForm({ onSubmit, onCancel }: Props) {
  const [note, setNote] = useState('')
  return (
    <BarForm
      ready
      label="Flag"
      action="Save flag"
      className="grid-cols-[1fr_auto]"
      onSubmit={() => onSubmit(note)}
      onCancel={onCancel}
    >
      <Field label="Note" hint="A flag asks for a closer look. It is no verdict.">
        <input
          autoFocus
          autoComplete="off"
          maxLength={2000}
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
      </Field>
    </BarForm>
  )
}
