import clsx from 'clsx'
import Link from 'next/link'
import { describeReview } from '../review/describe-review'
import type { Outputs } from '../shell/api'
import { MathText } from '../text/math-text'
import { SimulatedBadge } from '../ui/badge'
import { words } from '../ui/format'
import { Thumbnail } from '../ui/picture'
import { StateBadge, VerdictBadge } from './standing'

const columns =
  'grid grid-cols-[5rem_minmax(0,1fr)_8rem_13rem_7.5rem] items-center gap-4 px-4 xl:grid-cols-[5rem_minmax(0,1fr)_10rem_15rem_9rem]'

export function SampleHeadings() {
  return (
    <div aria-hidden className={clsx(columns, 'caption h-8 shrink-0 border-b bg-sunken')}>
      {['Figure', 'Question', 'Answer', 'Verdict', 'State'].map((heading) => (
        <span key={heading}>{heading}</span>
      ))}
    </div>
  )
}

interface Props {
  sample: Outputs['samples']['page']['rows'][number]
  href: string
}

export function SampleRow({ sample, href }: Props) {
  const note = 'mt-0.5 block truncate text-xs text-faint'
  return (
    <Link
      href={href}
      prefetch={false}
      className={clsx(columns, 'h-full -outline-offset-2 hover:bg-sunken')}
    >
      <Thumbnail hash={sample.image} width={160} className="h-14 w-20" />
      <span>
        <span className="line-clamp-2 max-h-11">
          <MathText>{sample.question}</MathText>
        </span>
        <span className={note}>
          {[sample.id, sample.sourceId, sample.operator].filter(Boolean).join(' · ')}
        </span>
      </span>
      <span className="line-clamp-2 font-medium">
        {sample.answer !== null && <MathText answer>{sample.answer}</MathText>}
      </span>
      <span>
        <span className="flex gap-1">
          <VerdictBadge verdict={sample.verdict} imported={sample.imported} />
          {sample.simulated && <SimulatedBadge />}
        </span>
        <span className={note}>{sample.failedChecks.map(words).join(', ')}</span>
      </span>
      <span>
        <StateBadge state={sample.state} overridden={sample.overridden} />
        <span className={note}>
          {sample.decision && `Review: ${describeReview({ decision: sample.decision })}`}
        </span>
      </span>
    </Link>
  )
}
