import clsx from 'clsx'
import { FlaskConical } from 'lucide-react'
import type { ComponentProps } from 'react'

export const tones = {
  neutral: 'bg-ink/6 text-soft',
  accent: 'bg-accent/10 text-accent',
  good: 'bg-good/10 text-good',
  bad: 'bg-bad/10 text-bad',
  warn: 'bg-warn/10 text-warn',
  simulated: 'bg-simulated/10 text-simulated',
}
export type Tone = keyof typeof tones

export function Badge({
  tone = 'neutral',
  className,
  ...rest
}: ComponentProps<'span'> & { tone?: Tone }) {
  return (
    <span
      className={clsx(
        'inline-flex h-5 shrink-0 items-center gap-1 rounded px-1.5 text-xs font-medium whitespace-nowrap [&>svg]:size-3',
        tones[tone],
        className,
      )}
      {...rest}
    />
  )
}

interface SimulatedProps {
  children?: string
  /** Shows only the flask. */
  compact?: boolean
}

export function SimulatedBadge({ children = 'Simulated', compact }: SimulatedProps) {
  return (
    <Badge tone="simulated" title="From the practice model, which is a simulation">
      <FlaskConical />
      <span className={clsx(compact && 'sr-only')}>{children}</span>
    </Badge>
  )
}
