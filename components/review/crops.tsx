import clsx from 'clsx'
import { useEffect, useRef } from 'react'
import { MathText } from '../text/math-text'
import { OutcomeBadge } from '../trace/outcome-badge'
import { Crop } from '../ui/picture'
import type { Finding } from './findings'
import { FindingNumber, pointsAt, useSpotlight } from './spotlight'
import { useKeys } from './use-keys'

function Reading({ label, value }: { label: string; value: string | null }) {
  return (
    <span title={value ?? undefined} className="min-w-0 truncate">
      <span className="text-faint">{label} </span>
      {value ? (
        <b className="font-semibold">
          <MathText answer>{value}</MathText>
        </b>
      ) : (
        'nothing'
      )}
    </span>
  )
}

function CropCard({ finding }: { finding: Finding }) {
  const spotlight = useSpotlight()
  const { side, check, claimed } = finding
  const isSelected = finding === spotlight.selected
  const ref = useRef<HTMLButtonElement>(null)
  useEffect(() => {
    if (isSelected) ref.current?.scrollIntoView({ block: 'nearest' })
  }, [isSelected])

  return (
    <button
      ref={ref}
      type="button"
      aria-pressed={isSelected}
      className={clsx(
        'flex w-full items-center gap-2 rounded-md border bg-raised p-1 text-left text-xs',
        finding === spotlight.lit && 'border-accent ring-1 ring-accent',
      )}
      {...pointsAt(spotlight, finding)}
    >
      <Crop region={finding.crop} className="h-14 w-21" />
      <span className="flex min-w-0 flex-1 flex-col gap-px">
        <span className="flex items-center gap-1.5">
          <FindingNumber finding={finding} />
          <span title={finding.what} className="truncate text-soft">
            {finding.what}
          </span>
        </span>
        {side === 'tool' ? (
          <span title={claimed} className="line-clamp-2 wrap-anywhere">
            {claimed}
          </span>
        ) : (
          <>
            <Reading
              label={side === 'counter' && !check ? 'Verifier saw' : 'Claimed'}
              value={claimed}
            />
            <span className="flex h-5 items-center justify-between gap-1">
              {check ? (
                <>
                  <Reading label={check.by === 'ocr' ? 'OCR read' : 'Read'} value={check.read} />
                  <OutcomeBadge outcome={check.status} />
                </>
              ) : (
                <span className="text-faint">Not read again</span>
              )}
            </span>
          </>
        )}
      </span>
    </button>
  )
}

export function Crops() {
  const { findings, selected, select } = useSpotlight()
  // Stepping passes through "none", which shows every box at full strength.
  const stops = findings.length + 1
  const step = (by: number) => select(((selected?.number ?? 0) + by + stops) % stops || null)
  useKeys({ ']': () => step(1), '[': () => step(-1) })

  if (!findings.length) {
    return (
      <p className="border-t px-3 py-2 text-faint">This trace points at no part of the figure.</p>
    )
  }
  return (
    <ul
      aria-label="Crops"
      className="grid max-h-[39%] shrink-0 grid-cols-[repeat(auto-fill,minmax(13rem,1fr))] gap-1.5 overflow-y-auto border-t p-2 xl:grid-cols-2"
    >
      {findings.map((finding) => (
        <li key={finding.number} className="min-w-0">
          <CropCard finding={finding} />
        </li>
      ))}
    </ul>
  )
}
