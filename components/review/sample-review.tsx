import { useMemo, useState, type ReactNode } from 'react'
import { Button } from '../ui/button'
import { Notice } from '../ui/notice'
import { Answer, Doubts } from './answer'
import { Challenges } from './challenges'
import { Checks } from './checks'
import { Crops } from './crops'
import { Figure } from './figure'
import type { Pictures } from './figure-canvas'
import { findingsOf } from './findings'
import { History } from './history'
import { Question } from './question'
import { RerunNotice } from './rerun-notice'
import type { Sample } from './sample'
import { Solvers } from './solvers'
import { SpotlightContext } from './spotlight'
import type { Verdicts } from './use-verdicts'
import { VerdictBar } from './verdict-bar'

export interface ReviewControls {
  dataset: string
  verdicts: Verdicts
  overlays: boolean
  onOverlays: () => void
  onRuled: () => void
  onTrace: (attemptId: number) => void
  lastVerdict: ReactNode
}

interface Props extends ReviewControls {
  sample: Sample
  pictures: Pictures
  onReloadPictures: () => void
}

function useSpotlightOn({ attempt }: Sample) {
  const findings = useMemo(() => findingsOf(attempt?.events ?? []), [attempt])
  const [selected, select] = useState<number | null>(null)
  const [hovered, hover] = useState<number | null>(null)
  const find = (number: number | null) => findings.find((finding) => finding.number === number)
  return { findings, selected: find(selected), lit: find(hovered ?? selected), select, hover }
}

/** One attempt on one sample. Its state, such as a half-given verdict, never outlives either. */
export function SampleReview({ sample, pictures, dataset, verdicts, ...props }: Props) {
  const { attempt } = sample
  const figureShown = [...pictures.values()].every(Boolean)
  return (
    <SpotlightContext value={useSpotlightOn(sample)}>
      <article
        aria-label={`Sample ${sample.id}`}
        className="grid min-h-0 flex-1 grid-cols-[45%_55%] grid-rows-1"
      >
        <div className="flex flex-col border-r bg-sunken">
          <Figure
            images={sample.images}
            pictures={pictures}
            overlays={props.overlays}
            onOverlays={props.onOverlays}
          />
          <Crops />
        </div>
        <div className="flex flex-col gap-2.5 overflow-y-auto px-4 pt-3 pb-1.5">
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
          <RerunNotice dataset={dataset} sample={sample} />
          <Question sample={sample} />
          <Answer sample={sample} />
          <Doubts sample={sample} />
          {attempt && (
            <>
              <Checks attempt={attempt} />
              <Solvers sample={sample} attempt={attempt} />
              <Challenges sample={sample} attempt={attempt} />
            </>
          )}
          <History
            dataset={dataset}
            sample={sample}
            onTrace={props.onTrace}
            onUndo={({ id, attemptId }) => {
              const seen = sample.attempts.find((other) => other.id === attemptId)
              if (seen) verdicts.give(sample, seen, { decision: 'undo', undoes: id })
            }}
          />
        </div>
      </article>
      <VerdictBar
        dataset={dataset}
        sample={sample}
        figureShown={figureShown}
        onRule={(ruling) => {
          if (!attempt) return
          verdicts.give(sample, attempt, ruling)
          props.onRuled()
        }}
      >
        {props.lastVerdict}
      </VerdictBar>
    </SpotlightContext>
  )
}
