import { keepPreviousData, useQuery } from '@tanstack/react-query'
import Link from 'next/link'
import { useTRPC } from '../shell/api'
import { reviewPath } from '../shell/paths'
import { VerdictBadge } from '../samples/standing'
import { MathText } from '../text/math-text'
import { Thumbnail } from '../ui/picture'
import { refreshing, type Run } from './run-summary'

/** A run's first samples, as they come. */
export function RunSamples({ run }: { run: Run }) {
  const { data = [] } = useQuery(
    useTRPC().runs.samples.queryOptions(
      { id: run.id, state: run.state },
      { refetchInterval: refreshing(run), placeholderData: keepPreviousData },
    ),
  )
  return (
    <ul aria-label="Samples of the run">
      {data.map(({ id, image, question, answer, operator, verdict, reason }) => (
        <li key={id} className="border-t">
          <Link
            href={reviewPath(run.dataset, { run: run.id }, id)}
            target="_blank"
            prefetch={false}
            className="flex items-center gap-4 px-4 py-2 -outline-offset-2 hover:bg-sunken"
          >
            <Thumbnail hash={image} width={160} className="h-14 w-20" />
            <span className="min-w-0 flex-1">
              <span className="line-clamp-3">
                <MathText>{question}</MathText>
              </span>
              <span className="block truncate text-xs text-faint">
                {[operator, verdict !== 'accepted' && reason].filter(Boolean).join(' · ')}
              </span>
            </span>
            <span className="line-clamp-2 w-32 font-medium">
              {answer && <MathText answer>{answer}</MathText>}
            </span>
            <VerdictBadge verdict={verdict} imported={false} />
          </Link>
        </li>
      ))}
    </ul>
  )
}
