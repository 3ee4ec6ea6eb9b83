import clsx from 'clsx'
import type { ReactNode } from 'react'

interface PageProps {
  title: ReactNode
  about?: ReactNode
  actions?: ReactNode
  children: ReactNode
}

export function Page({ title, about, actions, children }: PageProps) {
  return (
    <div className="min-h-0 flex-1 overflow-y-auto bg-sunken">
      <div className="mx-auto flex max-w-6xl flex-col gap-4 px-6 py-6">
        <div className="flex flex-wrap items-start gap-x-6 gap-y-2">
          <div className="min-w-0 flex-1">
            <h1 className="flex items-center gap-2 text-xl font-semibold tracking-tight wrap-anywhere">
              {title}
            </h1>
            {about && <p className="mt-0.5 text-soft">{about}</p>}
          </div>
          <div className="flex gap-2">{actions}</div>
        </div>
        {children}
      </div>
    </div>
  )
}

interface CardProps {
  title: string
  aside?: ReactNode
  id?: string
  /** For a table or a list, whose rows reach the card's edges. */
  flush?: boolean
  children: ReactNode
}

export function Card({ title, aside, id, flush, children }: CardProps) {
  return (
    <section id={id} aria-label={title} className="min-w-0 rounded-lg border bg-raised">
      <div className="flex h-10 items-center justify-between gap-3 border-b px-4">
        <h2 className="shrink-0 font-semibold">{title}</h2>
        <div className="truncate text-xs text-faint">{aside}</div>
      </div>
      <div className={clsx(flush ? 'overflow-x-auto' : 'p-4')}>{children}</div>
    </section>
  )
}
