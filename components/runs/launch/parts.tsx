import type { ReactNode } from 'react'
import { Field } from '../../ui/field'

export const FIELD_ROW = 'grid grid-cols-6 gap-3'

export function Fold({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details className="rounded-lg border px-3 py-1.5">
      <summary className="font-medium text-soft">{title}</summary>
      <div className="flex flex-col gap-3 py-2">{children}</div>
    </details>
  )
}

interface NumberProps {
  name: string
  label: string
  hint: string
  /** What holds while it is empty. */
  fallback: string | number
  /** From 0 to 1, instead of a whole number. */
  share?: boolean
}

export function NumberField({ name, label, hint, fallback, share }: NumberProps) {
  return (
    <Field label={label} hint={hint}>
      <input
        name={name}
        type="number"
        min={0}
        placeholder={String(fallback)}
        {...(share && { max: 1, step: 'any' })}
      />
    </Field>
  )
}
