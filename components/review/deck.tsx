import type { ReactNode } from 'react'
import { Layer } from '../ui/layer'
import type { Claim } from './claims'
import { SamplePane, type PaneSettings } from './sample-pane'
import type { SentSample } from './sample'
import type { Sketch } from './use-drawing'
import { useSamplesAhead } from './use-sample'

interface Props extends PaneSettings {
  shown: SentSample | undefined
  claim: Claim | undefined
  sketch: Sketch | undefined
  /** The samples that may be asked for next, likeliest first. */
  ahead: number[]
  onReady: (() => void) | undefined
  /** Stands in while no sample is shown. */
  children: ReactNode
}

/** The sample on screen, over others that are already drawn, so that moving on takes one frame. */
export function Deck({ shown, claim, sketch, ahead, onReady, children, ...settings }: Props) {
  const ready = useSamplesAhead(settings.dataset, shown ? [shown.id, ...ahead] : ahead, onReady)
  const samples = shown ? [shown, ...ready.filter(({ id }) => id !== shown.id)] : ready
  return (
    <div className="relative flex min-h-0 flex-1">
      {samples
        // A pane that changed places in the document would be laid out anew.
        .toSorted((a, b) => a.id - b.id)
        .map((sample) => (
          <Layer key={sample.id} shown={sample === shown}>
            <SamplePane
              {...settings}
              sample={sample}
              lease={sample.id === claim?.id && claim.status === 'leased' ? claim : undefined}
              sketch={sample.id === sketch?.sampleId ? sketch : undefined}
            />
          </Layer>
        ))}
      {!shown && children}
    </div>
  )
}
