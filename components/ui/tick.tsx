import type { ComponentProps, ReactNode } from 'react'

type Props = Omit<ComponentProps<'input'>, 'children'> & { children: ReactNode }

export function Tick({ children, title, ...input }: Props) {
  return (
    <label title={title} className="flex min-h-6 items-center gap-2 text-soft">
      <input type="checkbox" className="accent-action" {...input} />
      {children}
    </label>
  )
}

interface GroupProps {
  legend: string
  name: string
  options: readonly { value: string; label: string; hint?: string }[]
  /** At first. */
  ticked?: readonly string[]
}

export function TickGroup({ legend, name, options, ticked }: GroupProps) {
  return (
    <fieldset>
      <legend className="mb-1 text-xs font-medium text-soft">{legend}</legend>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(14rem,1fr))] gap-x-4">
        {options.map(({ value, label, hint }) => (
          <Tick
            key={value}
            name={name}
            value={value}
            title={hint}
            defaultChecked={ticked?.includes(value)}
          >
            {label}
          </Tick>
        ))}
      </div>
    </fieldset>
  )
}
