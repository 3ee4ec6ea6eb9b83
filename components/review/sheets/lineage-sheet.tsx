import { useQuery } from '@tanstack/react-query'
import clsx from 'clsx'
import type { SampleFilter } from '../../samples/sample-filter'
import { StateBadge, VerdictBadge } from '../../samples/standing'
import { useTRPC, type Outputs } from '../../shell/api'
import { samplesPath } from '../../shell/paths'
import { MathText } from '../../text/math-text'
import { Badge } from '../../ui/badge'
import { LinkButton } from '../../ui/button'
import { Dialog } from '../../ui/dialog'
import { percent } from '../../ui/format'
import { Awaiting } from '../../ui/placeholder'
import type { Sample } from '../sample'
import { useKeys } from '../use-keys'

type Relative = Outputs['review']['lineage']['samples'][number]

interface BranchProps {
  family: Relative[]
  parentId: number | null
  current: number
  onVisit: (id: number) => void
}

function Branch({ parentId, ...props }: BranchProps) {
  const { family, current, onVisit } = props
  const children = family.filter((relative) => relative.parentId === parentId)
  if (!children.length) return null
  return (
    <ul className="ml-3 border-l border-edge">
      {children.map(({ id, question, operator, evolved, standing }) => (
        <li
          key={id}
          className="relative pt-1.5 pl-4 before:absolute before:top-5.5 before:left-0 before:w-4 before:border-t before:border-edge"
        >
          <button
            type="button"
            aria-current={id === current}
            onClick={() => onVisit(id)}
            className={clsx(
              'block w-full rounded-lg border px-2.5 py-1.5 text-left hover:bg-hover',
              id === current && 'border-accent ring-1 ring-accent',
            )}
          >
            <span className="flex items-center gap-1.5 text-xs whitespace-nowrap">
              <span className="font-medium">Sample {id}</span>
              <span className="flex-1 truncate text-faint">
                {evolved ? operator : 'the seed’s own question'}
              </span>
              {standing ? (
                <>
                  {standing.passRate !== null && (
                    <Badge>Pass rate {percent(standing.passRate)}</Badge>
                  )}
                  <span className="max-w-32 truncate px-1 font-semibold">
                    <MathText answer>{standing.answer ?? ''}</MathText>
                  </span>
                  <VerdictBadge {...standing} />
                  <StateBadge {...standing} />
                </>
              ) : (
                <Badge>Still blind</Badge>
              )}
            </span>
            <span className="line-clamp-2 text-soft">
              <MathText>{question}</MathText>
            </span>
          </button>
          <Branch parentId={id} {...props} />
        </li>
      ))}
    </ul>
  )
}

function kinOf({ images, seed, operator }: Sample): [string, SampleFilter][] {
  const kin = images.map(({ hash }, index): [string, SampleFilter] => [
    images.length > 1 ? `Same image ${index + 1}` : 'Same image',
    { image: hash },
  ])
  kin.push(['Same seed', { seed: seed.id }])
  if (operator) kin.push(['Same operator', { operator }])
  return kin
}

interface Props {
  dataset: string
  sample: Sample
  onVisit: (id: number) => void
  onClose: () => void
}

export function LineageSheet({ dataset, sample, onVisit, onClose }: Props) {
  const query = useQuery(useTRPC().review.lineage.queryOptions({ id: sample.id }))
  useKeys({ l: onClose }, { inDialog: true })
  return (
    <Dialog sheet title="Lineage" onClose={onClose}>
      <nav aria-label="Related samples" className="mb-4 flex flex-wrap items-center gap-1.5">
        <span className="caption mr-1">Open all samples with the</span>
        {kinOf(sample).map(([label, filter]) => (
          <LinkButton key={label} small prefetch={false} href={samplesPath(dataset, filter)}>
            {label}
          </LinkButton>
        ))}
      </nav>
      {query.data ? (
        <>
          <div className="rounded-lg border bg-sunken px-2.5 py-1.5">
            <h3 className="truncate text-xs font-medium">Seed {query.data.seed.sourceId}</h3>
            <p className="line-clamp-3 text-soft">
              <MathText>{query.data.seed.question}</MathText>
            </p>
          </div>
          <Branch
            family={query.data.samples}
            parentId={null}
            current={sample.id}
            onVisit={onVisit}
          />
        </>
      ) : (
        <Awaiting what="the lineage" query={query} />
      )}
    </Dialog>
  )
}
