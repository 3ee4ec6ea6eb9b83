import { useSearchParams } from 'next/navigation'
import { useEffect, useState } from 'react'
import { NoSamples } from '../samples/no-samples'
import { idParameter } from '../samples/sample-filter'
import { MathText, RawLatex } from '../text/math-text'
import { Awaiting } from '../ui/placeholder'
import { Bar } from './bar'
import { describeReview } from './describe-review'
import { EmptyTeamQueue, EndOfQueue } from './end-of-queue'
import { KeyButton } from './key-button'
import { queuePath, readQueue, type QueueName } from './queue-address'
import { QueueBar } from './queue-bar'
import { SampleReview } from './sample-review'
import { Sheets, type Sheet } from './sheets/sheets'
import { useQueue, type Queue } from './use-queue'
import { usePrefetch, useSample } from './use-sample'
import { useVerdicts, type Verdicts } from './use-verdicts'

/** A new address has Next render every link again, which can wait until the sample is painted. */
const ADDRESS_DELAY_MS = 120

function LastVerdict({ verdicts, queue }: { verdicts: Verdicts; queue: Queue }) {
  const { last } = verdicts
  return (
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
}

function QueueReview({ name, start }: { name: QueueName; start: number | undefined }) {
  const { dataset } = name
  const queue = useQueue(name, start)
  const { query, sample: loaded, pictures, reloadPictures } = useSample(dataset, queue.current)
  const sample = queue.isSettled ? loaded : undefined
  const verdicts = useVerdicts(dataset)
  const [overlays, setOverlays] = useState(true)
  const [raw, setRaw] = useState(false)
  const [sheet, setSheet] = useState<Sheet | null>(null)
  usePrefetch(dataset, sample ? queue.upcoming : [], { onDone: sample && queue.setCounting })

  const address = queue.isSettled && queue.current && queuePath(name, queue.current)
  useEffect(() => {
    if (!address) return
    const timer = setTimeout(() => history.replaceState(null, '', address), ADDRESS_DELAY_MS)
    return () => clearTimeout(timer)
  }, [address])

  const lastVerdict = <LastVerdict verdicts={verdicts} queue={queue} />
  return (
    <RawLatex value={raw}>
      <QueueBar {...{ name, queue, sample, raw }} onRaw={setRaw} onSheet={setSheet} />
      {sample ? (
        <SampleReview
          {...{ dataset, queue, sample, pictures, verdicts, overlays, lastVerdict }}
          onReloadPictures={reloadPictures}
          onOverlays={() => setOverlays(!overlays)}
          onSheet={setSheet}
        />
      ) : queue.isEmpty && !queue.current ? (
        name.queue ? (
          <EmptyTeamQueue dataset={dataset} queue={name.queue} />
        ) : (
          <NoSamples dataset={dataset} filter={name.filter} />
        )
      ) : (
        <>
          {queue.isFinished ? (
            <EndOfQueue dataset={dataset} given={verdicts.count} withOthers={queue.withOthers} />
          ) : queue.current ? (
            <Awaiting what="the sample" query={query} />
          ) : (
            <Awaiting what="the queue" query={queue.query} />
          )}
          <Bar>{lastVerdict}</Bar>
        </>
      )}
      {sheet && <Sheets {...{ sheet, name, queue, sample }} onClose={() => setSheet(null)} />}
    </RawLatex>
  )
}

export default function ReviewScreen({ dataset }: { dataset: string }) {
  const query = useSearchParams()
  const name = readQueue(dataset, query)
  const start = idParameter.safeParse(query.get('sample')).data
  return <QueueReview key={queuePath(name)} name={name} start={start} />
}
