import { useQuery } from '@tanstack/react-query'
import { memo, useMemo } from 'react'
import { liveReviews } from '@/core/review/standing'
import type { Region } from '@/core/trace/region'
import { Button } from '../ui/button'
import { Notice } from '../ui/notice'
import { Answer, Doubts } from './answer'
import { BlindQuestion } from './blind'
import { Challenges } from './challenges'
import { Checks } from './checks'
import type { Claim } from './claims'
import { Crops } from './crops'
import { Figure } from './figure'
import { findingsOf, withDrawn } from './findings'
import { History } from './history'
import { Misreadings } from './misreadings'
import { Question } from './question'
import { RerunNotice } from './rerun-notice'
import { Rollouts } from './rollouts'
import { showingOf, type SentSample } from './sample'
import type { Sheet } from './sheets/sheets'
import { Solvers } from './solvers'
import { SpotlightContext } from './spotlight'
import { Dispute, Flags, LeaseNotice } from './team-notices'
import { useDrawing, type SetSketch, type Sketch } from './use-drawing'
import { areWhole, picturesQuery } from './use-sample'
import { useStateFor } from './use-state-for'
import type { Verdicts } from './use-verdicts'

/** The same for every pane. Each keeps its identity, so that no pane is rendered to be shown. */
export interface PaneSettings {
  dataset: string
  overlays: boolean
  adjudicates: boolean
  onOverlays: () => void
  onSketch: SetSketch
  onSheet: (sheet: Sheet) => void
  onGive: Verdicts['give']
}

interface Props extends PaneSettings {
  sample: SentSample
  /** Another reviewer's. */
  lease: Claim | undefined
  sketch: Sketch | undefined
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

/** All that there is to read of one sample. */
export const SamplePane = memo(function SamplePane({ dataset, sample, ...props }: Props) {
  const showing = showingOf(sample)
  const { data: pictures, refetch } = useQuery(picturesQuery(sample))
  const drawing = useDrawing(sample, props.sketch, props.onSketch)
  const spotlight = useSpotlightOn(sample, drawing.regions)

  function undo({ id, attemptId }: { id: string; attemptId: number }) {
    const seen = !sample.blind && sample.attempts.find((other) => other.id === attemptId)
    if (seen) props.onGive(sample, seen, { decision: 'undo', undoes: id })
  }

  if (!pictures) return null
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
          {!areWhole(pictures) && (
            <Notice
              tone="bad"
              action={
                <Button small onClick={() => refetch()}>
                  Try again
                </Button>
              }
            >
              The figure did not load, so no verdict can be given.
            </Notice>
          )}
          <LeaseNotice claim={props.lease} />
          {sample.blind ? (
            <BlindQuestion sample={sample} />
          ) : (
            <>
              <RerunNotice dataset={dataset} sample={sample} />
              <Flags sample={sample} onClear={undo} />
              <Question sample={sample} />
              <Answer sample={sample} />
              <Doubts sample={sample} />
              <Misreadings />
              <Dispute dataset={dataset} sample={sample} adjudicates={props.adjudicates} />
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
    </SpotlightContext>
  )
})
