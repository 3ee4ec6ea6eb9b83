import Link from 'next/link'
import type { ReactNode } from 'react'
import { count } from './format'

export function Stats({ children }: { children: ReactNode }) {
  return (
    <div className="grid auto-cols-fr grid-flow-col divide-x overflow-x-auto rounded-lg border bg-raised">
      {children}
    </div>
  )
}

export function Stat({ label, value, href }: { label: string; value: number; href?: string }) {
  const body = (
    <>
      <span className="caption block whitespace-nowrap">{label}</span>{' '}
      <span className="text-xl font-semibold tabular-nums">{count(value)}</span>
    </>
  )
  if (!href) return <div className="px-4 py-2.5">{body}</div>
  return (
    <Link href={href} className="px-4 py-2.5 -outline-offset-2 hover:bg-hover">
      {body}
    </Link>
  )
}
