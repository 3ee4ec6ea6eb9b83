import clsx from 'clsx'
import { CircleAlert, CircleCheck, Info, LoaderCircle, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { tones } from './badge'

const icons = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
}

interface Props {
  tone: keyof typeof icons
  busy?: boolean
  action?: ReactNode
  children: ReactNode
}

export function Notice({ tone, busy, action, children }: Props) {
  const Icon = busy ? LoaderCircle : icons[tone]
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={clsx('flex shrink-0 items-start gap-2 rounded-md px-2.5 py-1.5', tones[tone])}
    >
      <Icon className={clsx('mt-0.5 size-3.5 shrink-0', busy && 'animate-spin')} />
      <div className="min-w-0 flex-1 wrap-anywhere whitespace-pre-line text-ink">{children}</div>
      {action && <div className="-my-0.5 flex shrink-0 gap-1.5 text-ink">{action}</div>}
    </div>
  )
}
