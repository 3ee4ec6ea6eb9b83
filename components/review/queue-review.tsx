import { usePrefetchQuery } from '@tanstack/react-query'
import { memo, useCallback, useEffect, useState } from 'react'
import { isVerdict } from '@/core/review/review'
import { NoSamples } from '../samples/no-samples'
import { useTRPC } from '../shell/api'
import { useIsAllowed } from '../shell/me'
import { RawLatex } from '../text/math-text'
import { Awaiting } from '../ui/placeholder'
import { Bar } from './bar'
import { BlindBar } from './blind'
import { Deck } from './deck'
import { EmptyTeamQueue, EndOfQueue } from './end-of-queue'
import { LastVerdict } from './last-verdict'
import { queuePath } from './queue-address'
import { QueueBar } from './queue-bar'
import type { Statement } from './sample'
import { Sheets, type Sheet } from './sheets/sheets'
import type { Sketch } from './use-drawing'
import { useQueue, type Opening } from './use-queue'
import { useSample } from './use-sample'
import { useVerdicts } from './use-verdicts'
import { VerdictBar } from './verdict-bar'

/** A new address has Next render every link again, which can wait until the sample is painted. */
const ADDRESS_DELAY_MS = 120

interface Props {
  opening: Opening
  standby: number[]
}

/** Stays mounted from one queue to the next. Its one bar of verdicts is for the sample on screen. */
export const QueueReview = memo(function QueueReview({ opening, standby }: Props) {
  const { name } = opening
  const { dataset } = name
  const queue = useQueue(opening)
  const { query, sample: loaded, isWhole } = useSample(dataset, queue.current)
  const sample = queue.isSettled ? loaded : undefined
  const mayReview = useIsAllowed('reviewer')
  const verdicts = useVerdicts(dataset)
  const [overlays, setOverlays] = useState(true)
  const onOverlays = useCallback(() => setOverlays((shown) => !shown), [])
  const [raw, setRaw] = useState(false)
  const [sheet, setSheet] = useState<Sheet | null>(null)
  const [sketch, setSketch] = useState<Sketch>()
  if (sketch && sketch.sampleId !== queue.current) setSketch(undefined)
  if (sheet && !opening.path) setSheet(null)
  // Fetched ahead, so that R and a digit can be typed in one go.
  usePrefetchQuery(useTRPC().endpoints.list.queryOptions())

  const address = queue.isSettled && queue.current && queuePath(name, queue.current)
  useEffect(() => {
    if (!address) return
    const timer = setTimeout(() => {
      // After Back, the router takes a moment to shut this screen.
      if (location.pathname.endsWith('/review')) history.replaceState(null, '', address)
    }, ADDRESS_DELAY_MS)
    return () => clearTimeout(timer)
  }, [address])

  function say(statement: Statement) {
    if (!sample?.attempt) return
    const added = { regions: sketch?.regions ?? [], ruling: queue.adjudicates }
    verdicts.give(sample, sample.attempt, { ...added, ...statement })
    if (statement.decision !== 'blind-answer') setSketch(undefined)
    if (isVerdict(statement)) queue.next()
  }

  function standIn() {
    if (queue.current) return <Awaiting what="the sample" query={query} />
    if (queue.isFinished)
      return <EndOfQueue dataset={dataset} given={verdicts.count} withOthers={queue.withOthers} />
    if (!queue.isEmpty) return <Awaiting what="the queue" query={queue.query} />
    if (name.queue) return <EmptyTeamQueue dataset={dataset} queue={name.queue} />
    return <NoSamples dataset={dataset} filter={name.filter} />
  }

  const barred = !isWhole || !queue.query.data || queue.claim?.status === 'leased'
  const lastVerdict = <LastVerdict verdicts={verdicts} queue={queue} />
  return (
    <RawLatex value={raw}>
      <QueueBar {...{ name, queue, sample, raw }} onRaw={setRaw} onSheet={setSheet} />
      <Deck
        {...{ dataset, sketch, overlays, onOverlays }}
        shown={sample}
        claim={queue.claim}
        adjudicates={queue.adjudicates}
        ahead={opening.path ? queue.nearby : standby}
        onReady={sample && queue.startCounting}
        onSketch={setSketch}
        onSheet={setSheet}
        onGive={verdicts.give}
      >
        {opening.path && !sample && standIn()}
      </Deck>
      {!mayReview ? (
        <Bar>
          <p className="text-soft">
            As a viewer you give no verdicts. J and K move through the queue.
          </p>
        </Bar>
      ) : !sample ? (
        <Bar>{lastVerdict}</Bar>
      ) : sample.blind ? (
        <BlindBar key={sample.id} sample={sample} barred={barred} onSay={say}>
          {lastVerdict}
        </BlindBar>
      ) : (
        <VerdictBar {...{ dataset, sample, barred }} onSay={say} onVisit={queue.visit}>
          {lastVerdict}
        </VerdictBar>
      )}
      {sheet && <Sheets {...{ sheet, name, queue, sample }} onClose={() => setSheet(null)} />}
    </RawLatex>
  )
})
