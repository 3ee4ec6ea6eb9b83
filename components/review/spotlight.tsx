import clsx from 'clsx'
import { createContext, useContext } from 'react'
import { isUnder } from '@/core/trace/events'
import { MathText } from '../text/math-text'
import type { Finding } from './findings'

/** Which finding the reviewer is looking at, shared by the figure, the crops and the claims. */
export interface Spotlight {
  findings: Finding[]
  /** Chosen by a click or a key. Zoom follows this one. */
  selected: Finding | undefined
  /** Under the pointer, or else selected. */
  lit: Finding | undefined
  select(number: number | null): void
  hover(number: number | null): void
}

export const SpotlightContext = createContext<Spotlight | null>(null)

export const useSpotlight = (): Spotlight => useContext(SpotlightContext)!

/** The same in both themes, since boxes lie on the figure. Sides differ in line and shape too. */
export const sideLooks = {
  counter: { name: 'Counter-evidence', colour: '#d92d20', dash: [7, 4], corner: 0, line: 'dashed' },
  evidence: { name: 'Evidence', colour: '#1f62d6', dash: [], corner: 9, line: 'solid' },
  tool: { name: 'Tool call', colour: '#9a5b00', dash: [2, 3], corner: 4, line: 'dotted' },
  reviewer: { name: 'Reviewer', colour: '#8438c4', dash: [12, 3, 2, 3], corner: 2, line: 'double' },
} satisfies Record<Finding['side'], object>

export const pointsAt = ({ select, hover, selected }: Spotlight, { number }: Finding) => ({
  onClick: () => select(selected?.number === number ? null : number),
  onMouseEnter: () => hover(number),
  onMouseLeave: () => hover(null),
})

export function FindingNumber({ finding: { side, number } }: { finding: Finding }) {
  const { colour, corner, name } = sideLooks[side]
  return (
    <span
      title={name}
      style={{ background: colour, borderRadius: corner }}
      className="inline-grid size-4 shrink-0 place-items-center text-[10px] leading-none font-semibold text-white"
    >
      {number}
    </span>
  )
}

/** The claims of one solver or verifier. Hovering one lights its box. */
export function Claims({ path }: { path: string }) {
  const spotlight = useSpotlight()
  const own = spotlight.findings.filter(({ sources }) => sources.some((s) => isUnder(s, path)))
  if (!own.length) return null
  return (
    <div className="flex max-h-12 shrink-0 flex-wrap gap-1 overflow-y-auto">
      {own.map((finding) => (
        <button
          key={finding.number}
          type="button"
          title={finding.what}
          className={clsx(
            'flex h-5.5 max-w-[min(100%,11rem)] items-center gap-1 rounded-md border px-0.5 text-xs -outline-offset-2',
            finding === spotlight.lit && 'border-accent bg-accent/8',
          )}
          {...pointsAt(spotlight, finding)}
        >
          <FindingNumber finding={finding} />
          {finding.side !== 'tool' && (
            <span className="truncate pr-1">
              <MathText answer>{finding.claimed}</MathText>
            </span>
          )}
        </button>
      ))}
    </div>
  )
}
