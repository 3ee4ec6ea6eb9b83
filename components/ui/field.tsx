import { cloneElement, useId, type ReactElement, type ReactNode } from 'react'

interface Props {
  label: string
  hint?: ReactNode
  children: ReactElement<{ id?: string; className?: string; 'aria-describedby'?: string }>
}

export function Field({ label, hint, children }: Props) {
  const id = useId()
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="text-xs font-medium text-soft">
        {label}
      </label>
      {cloneElement(children, { id, className: 'control', 'aria-describedby': `${id}-hint` })}
      <div id={`${id}-hint`} className="text-xs text-faint empty:hidden">
        {hint}
      </div>
    </div>
  )
}

export const textIn = (form: HTMLFormElement, name: string): string =>
  String(new FormData(form).get(name) ?? '')

/** Undefined where the field is empty or absent. */
export const numberIn = (form: HTMLFormElement, name: string): number | undefined =>
  textIn(form, name) ? Number(textIn(form, name)) : undefined
