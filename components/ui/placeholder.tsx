import { CircleAlert, Inbox, LoaderCircle, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from './button'

interface EmptyProps {
  icon?: LucideIcon
  title: string
  children: ReactNode
  action?: ReactNode
}

export function Empty({ icon: Icon = Inbox, title, children, action }: EmptyProps) {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-1.5 px-6 py-12 text-center">
      <Icon className="mb-1 size-6 text-faint" strokeWidth={1.5} />
      <h2 className="text-base font-semibold">{title}</h2>
      <p className="wrap-anywhere text-soft">{children}</p>
      {action && <div className="mt-3 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  )
}

export function Loading({ what }: { what: string }) {
  return (
    <p role="status" className="m-auto flex items-center justify-center gap-2 py-12 text-faint">
      <LoaderCircle className="size-4 animate-spin" />
      Loading {what}…
    </p>
  )
}

interface AwaitedProps {
  what: string
  query: { error: { message: string } | null; refetch: () => unknown }
}

/** Stands in for a query that has no data yet. */
export function Awaiting({ what, query }: AwaitedProps) {
  if (!query.error) return <Loading what={what} />
  return (
    <Empty
      icon={CircleAlert}
      title={`Could not load ${what}`}
      action={<Button onClick={() => query.refetch()}>Try again</Button>}
    >
      {query.error.message}
    </Empty>
  )
}
