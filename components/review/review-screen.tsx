import Link from 'next/link'
import { useSearchParams } from 'next/navigation'
import { useEffect, useState } from 'react'
import { NoSamples } from '../samples/no-samples'
import {
  describeFilter,
  filterQuery,
  idParameter,
  readFilter,
  type SampleFilter,
} from '../samples/sample-filter'
import { reviewPath, samplesPath } from '../shell/paths'
import { MathText, RawLatex } from '../text/math-text'
import { count } from '../ui/format'
import { Awaiting } from '../ui/placeholder'
import { describeReview } from './describe-review'
import { EndOfQueue } from './end-of-queue'
import { Help } from './help'
import { KeyButton } from './key-button'
import { SampleReview } from './sample-review'
import { TraceSheet } from './trace-sheet'
import { useQueue } from './use-queue'
import { usePrefetch, useSample } from './use-sample'
import { useVerdicts } from './use-verdicts'
import { Bar } from './verdict-bar'

interface Props {
  dataset: string
  filter: SampleFilter
  start: number | undefined
}

const quiet = { small: true, variant: 'quiet' } as const

function QueueReview({ dataset, filter, start }: Props) {
  const queue = useQueue(dataset, filter, start)
  const { query, sample, pictures, reloadPictures } = useSample(dataset, queue.current)
  const verdicts = useVerdicts(dataset)
  const [overlays, setOverlays] = useState(true)
  const [raw, setRaw] = useState(false)
  const [helping, setHelping] = useState(false)
  const [traced, setTraced] = useState<number | null>(null)
  usePrefetch(dataset, queue.upcoming)

  const address = queue.current && reviewPath(dataset, filter, queue.current)
  useEffect(() => {
    if (address) history.replaceState(null, '', address)
  }, [address])

  const { last } = verdicts
  const lastVerdict = (
    <div className="flex min-w-0 flex-1 items-center justify-end gap-1.5">
      {last && (
        <span className="truncate text-soft">
          Sample {last.sampleId}: <MathText>{describeReview(last.request)}</MathText>
        </span>
      )}
      <KeyButton
        shortcut="U"
        variant="quiet"
        disabled={!last}
        onPress={() => {
          verdicts.undoLast()
          if (last) queue.goTo(last.sampleId)
        }}
      >
        Undo
      </KeyButton>
    </div>
  )

  if (queue.isEmpty) return <NoSamples dataset={dataset} filter={filter} />
  return (
    <RawLatex value={raw}>
      <div className="flex h-9 shrink-0 items-center gap-1 border-b pr-2 pl-3 whitespace-nowrap">
        <h1 className="truncate font-medium">
          <Link
            href={samplesPath(dataset, filter)}
            title="Change the queue"
            className="hover:underline"
          >
            {describeFilter(filter)}
          </Link>
        </h1>
        {queue.current && (
          <span className="mx-2 text-soft tabular-nums">
            {count(queue.position)} of {count(queue.total)}
          </span>
        )}
        <KeyButton shortcut="K" {...quiet} disabled={queue.position <= 1} onPress={queue.previous}>
          Previous
        </KeyButton>
        <KeyButton shortcut="J" {...quiet} disabled={!queue.current} onPress={queue.next}>
          Next
        </KeyButton>
        <span className="min-w-0 flex-1 truncate px-2 text-right text-xs text-faint">
          {sample && `Sample ${sample.id} · seed ${sample.seed.sourceId}`}
        </span>
        <KeyButton
          shortcut="T"
          {...quiet}
          disabled={!sample?.attempt}
          onPress={() => setTraced(sample?.attempt?.id ?? null)}
        >
          Full trace
        </KeyButton>
        <KeyButton shortcut="M" {...quiet} onPress={() => setRaw(!raw)}>
          {raw ? 'Typeset' : 'Raw LaTeX'}
        </KeyButton>
        <KeyButton shortcut="?" {...quiet} onPress={() => setHelping(true)}>
          Keys
        </KeyButton>
      </div>
      {sample ? (
        <SampleReview
          key={`${sample.id}/${sample.attempt?.id}/${sample.attempt?.verdict}`}
          {...{ dataset, sample, pictures, verdicts, overlays, lastVerdict }}
          onReloadPictures={reloadPictures}
          onOverlays={() => setOverlays(!overlays)}
          onTrace={setTraced}
          onRuled={queue.next}
        />
      ) : (
        <>
          {queue.isFinished ? (
            <EndOfQueue dataset={dataset} given={verdicts.count} />
          ) : queue.current ? (
            <Awaiting what="the sample" query={query} />
          ) : (
            <Awaiting what="the queue" query={queue.query} />
          )}
          <Bar>{lastVerdict}</Bar>
        </>
      )}
      {helping && <Help onClose={() => setHelping(false)} />}
      {traced !== null && <TraceSheet attemptId={traced} onClose={() => setTraced(null)} />}
    </RawLatex>
  )
}

export default function ReviewScreen({ dataset }: { dataset: string }) {
  const query = useSearchParams()
  const filter = readFilter(query)
  const start = idParameter.safeParse(query.get('sample')).data
  return <QueueReview key={`${dataset}?${filterQuery(filter)}`} {...{ dataset, filter, start }} />
}
