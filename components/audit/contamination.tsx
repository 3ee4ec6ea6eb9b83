import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { useTRPC, type Outputs } from '../shell/api'
import { MathText } from '../text/math-text'
import { Button, LinkButton } from '../ui/button'
import { count, plural } from '../ui/format'
import { Notice } from '../ui/notice'
import { Card } from '../ui/page'
import { Thumbnail } from '../ui/picture'
import { Awaiting, Empty } from '../ui/placeholder'
import { Tick } from '../ui/tick'

type Pair = Outputs['audits']['contamination']['pairs'][number]

const Side = ({ title, question, images }: Pair['ours']) => (
  <div className="flex min-w-0 flex-col gap-1.5">
    <span className="caption truncate">{title}</span>
    <div className="flex gap-2 overflow-x-auto">
      {images.map((hash, index) => (
        <Thumbnail key={index} hash={hash} width={800} className="h-56 max-w-full" />
      ))}
    </div>
    <p className="line-clamp-4">
      <MathText>{question}</MathText>
    </p>
  </div>
)

export function Contamination({ dataset }: { dataset: string }) {
  const { audits } = useTRPC()
  const [resolved, setResolved] = useState(false)
  const found = useQuery(
    audits.contamination.queryOptions({ dataset, resolved }, { placeholderData: keepPreviousData }),
  )
  const reloading = { onSuccess: () => found.refetch() }
  const checking = useMutation(audits.checkContamination.mutationOptions(reloading))
  const marking = useMutation(
    audits.markBenchmark.mutationOptions({ ...reloading, onMutate: () => checking.reset() }),
  )
  const resolving = useMutation(audits.resolveHit.mutationOptions(reloading))
  if (!found.data) return <Awaiting what="the benchmarks" query={found} />
  const { others, pairs } = found.data
  if (others.length === 0) {
    return (
      <Empty title="No other dataset" action={<LinkButton href="/datasets">Import one</LinkButton>}>
        Import a benchmark as a dataset of its own, then mark it here.
      </Empty>
    )
  }
  const error = marking.error ?? checking.error ?? resolving.error
  return (
    <>
      <Card title="Benchmarks" aside="A mark holds for all datasets">
        <div className="flex flex-wrap items-center gap-x-5 gap-y-1">
          {others.map(({ name, isBenchmark }) => (
            <Tick
              key={name}
              checked={isBenchmark}
              onChange={() => marking.mutate({ dataset: name, isBenchmark: !isBenchmark })}
            >
              {name}
            </Tick>
          ))}
          <Button
            variant="primary"
            className="ml-auto"
            disabled={!others.some(({ isBenchmark }) => isBenchmark)}
            busy={checking.isPending}
            onClick={() => checking.mutate({ dataset })}
          >
            Check now
          </Button>
        </div>
      </Card>
      {error && <Notice tone="bad">{error.message}</Notice>}
      {checking.data && (
        <Notice tone={checking.data.barred + checking.data.barredSeeds ? 'warn' : 'good'}>
          The check kept out {count(checking.data.barred)} of{' '}
          {plural(checking.data.samples, 'sample')}.
          {checking.data.seeds > 0 &&
            ` Of the ${plural(checking.data.seeds, 'seed')} with no sample yet, ${count(checking.data.barredSeeds)} match, and their samples will stay out.`}
        </Notice>
      )}
      {checking.isIdle && !resolved && pairs.length === 0 && (
        <p className="text-soft">
          An empty list may only mean that nothing has been compared. Tick a benchmark, and check.
        </p>
      )}
      <div className="flex items-center justify-between">
        <span>{plural(pairs[0]?.total ?? 0, resolved ? 'resolved pair' : 'unresolved pair')}</span>
        <Tick checked={resolved} onChange={() => setResolved(!resolved)}>
          Show resolved pairs
        </Tick>
      </div>
      {pairs.map(({ id, shares, isSame, ours, theirs }) => (
        <Card key={id} title={`Pair ${id}: a similar ${shares}`}>
          <div className="grid grid-cols-2 gap-6">
            <Side {...ours} />
            <Side {...theirs} />
          </div>
          <div className="mt-3 flex gap-2">
            {[true, false].map((choice) => (
              <Button
                key={String(choice)}
                variant={choice === isSame ? 'primary' : 'plain'}
                aria-pressed={choice === isSame}
                disabled={resolving.isPending}
                // The second click of a double click would land on the next pair.
                onClick={({ detail }) => detail < 2 && resolving.mutate({ id, isSame: choice })}
              >
                {choice ? 'The same: keep it out' : 'Different: let it in'}
              </Button>
            ))}
          </div>
        </Card>
      ))}
    </>
  )
}
