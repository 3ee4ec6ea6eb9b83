import { useMemo, type ReactNode } from 'react'
import { isVerdict } from '@/core/review/review'
import { liveReviews } from '@/core/review/standing'
import type { Region } from '@/core/trace/region'
import { Button } from '../ui/button'
import { Notice } from '../ui/notice'
import { Answer, Doubts } from './answer'
import { BlindBar, BlindQuestion } from './blind'
import { Challenges } from './challenges'
import { Checks } from './checks'
import { Crops } from './crops'
import { Figure } from './figure'
import type { Pictures } from './figure-canvas'
import { findingsOf, withDrawn } from './findings'
import { History } from './history'
import { Question } from './question'
import { RerunNotice } from './rerun-notice'
import { Rollouts } from './rollouts'
import { showingOf, type SentSample, type Statement } from './sample'
import type { Sheet } from './sheets/sheets'
import { Solvers } from './solvers'
import { SpotlightContext } from './spotlight'
import { Dispute, Flags, LeaseNotice } from './team-notices'
import { useDrawing } from './use-drawing'
import type { Queue } from './use-queue'
import { useStateFor } from './use-state-for'
import type { Verdicts } from './use-verdicts'
import { VerdictBar } from './verdict-bar'

interface Props {
  dataset: string
  queue: Queue
  sample: SentSample
  pictures: Pictures
  verdicts: Verdicts
  overlays: boolean
  lastVerdict: ReactNode
  onOverlays: () => void
  onReloadPictures: () => void
  onSheet: (sheet: Sheet) => void
}

function useSpotlightOn(sample: SentSample, drawn: Region[]) {
  const findings = useMemo(() => {
    const own = { reviewer: 'you', note: 'Goes with your verdict or flag', regions: drawn }
    return sample.blind
      ? withDrawn([], [own])
      : withDrawn(findingsOf(sample.attempt?.events ?? []), [...liveReviews(sample.reviews), own])
  }, [sample, drawn])
  const [selected, select] = useStateFor<number | null>(showingOf(sample), null)
  const [hovered, hover] = useStateFor<number | null>(showingOf(sample), null)
  const find = (number: number | null) => findings.find((finding) => finding.number === number)
  return { findings, selected: find(selected), lit: find(hovered ?? selected), select, hover }
}

/** One sample. The canvas stays from one to the next; a half-given verdict never does. */
export function SampleReview({ dataset, queue, sample, pictures, verdicts, ...props }: Props) {
  const { attempt } = sample
  const showing = showingOf(sample)
  const drawing = useDrawing(sample)
  const spotlight = useSpotlightOn(sample, drawing.regions)
  const figureShown = [...pictures.values()].every(Boolean)
  const barred = !figureShown || !queue.query.data || queue.claim?.status === 'leased'

  function say(statement: Statement) {
    if (!attempt) return
    const added = { regions: drawing.regions, ruling: queue.adjudicates }
    verdicts.give(sample, attempt, { ...added, ...statement })
    if (statement.decision !== 'blind-answer') drawing.clear()
    if (isVerdict(statement)) queue.next()
  }

  function undo({ id, attemptId }: { id: string; attemptId: number }) {
    const seen = !sample.blind && sample.attempts.find((other) => other.id === attemptId)
    if (seen) verdicts.give(sample, seen, { decision: 'undo', undoes: id })
  }

  return (
    <SpotlightContext value={spotlight}>
      <article
        aria-label={`Sample ${sample.id}`}
        className="grid min-h-0 flex-1 grid-cols-[45%_55%] grid-rows-1"
      >
        <div className="flex flex-col border-r bg-sunken">
          <Figure
            {...{ sample, pictures, drawing }}
            overlays={props.overlays}
            onOverlays={props.onOverlays}
          />
          <Crops key={showing} pictures={pictures} blind={sample.blind} />
        </div>
        <div
          key={showing}
          tabIndex={0}
          className="flex flex-col gap-2.5 overflow-y-auto px-4 pt-3 pb-1.5 -outline-offset-2"
        >
          {!figureShown && (
            <Notice
              tone="bad"
              action={
                <Button small onClick={props.onReloadPictures}>
                  Try again
                </Button>
              }
            >
              The figure did not load, so no verdict can be given.
            </Notice>
          )}
          <LeaseNotice claim={queue.claim} />
          {sample.blind ? (
            <BlindQuestion sample={sample} />
          ) : (
            <>
              <RerunNotice dataset={dataset} sample={sample} />
              <Flags sample={sample} onClear={undo} />
              <Question sample={sample} />
              <Answer sample={sample} />
              <Doubts sample={sample} />
              <Dispute dataset={dataset} sample={sample} adjudicates={queue.adjudicates} />
              {sample.attempt && (
                <>
                  <Checks attempt={sample.attempt} />
                  <Solvers sample={sample} attempt={sample.attempt} />
                  <Challenges sample={sample} attempt={sample.attempt} />
                </>
              )}
              <Rollouts sample={sample} />
              <History dataset={dataset} sample={sample} onSheet={props.onSheet} onUndo={undo} />
            </>
          )}
        </div>
      </article>
      {sample.blind ? (
        <BlindBar key={sample.id} sample={sample} barred={barred} onSay={say}>
          {props.lastVerdict}
        </BlindBar>
      ) : (
        <VerdictBar {...{ dataset, sample, barred }} onSay={say} onVisit={queue.visit}>
          {props.lastVerdict}
        </VerdictBar>
      )}
    </SpotlightContext>
  )
}
