import clsx from 'clsx'
import { Check, CircleHelp, X } from 'lucide-react'
import { useEffect, useLayoutEffect, useRef } from 'react'
import type { Region } from '@/core/trace/region'
import { MathText } from '../text/math-text'
import { words } from '../ui/format'
import type { Pictures } from './figure-canvas'
import type { Finding } from './findings'
import { FindingNumber, pointsAt, useSpotlight } from './spotlight'
import { useKeys } from './use-keys'

/** More crops than this are set in three columns, so that twelve fit with no scrolling. */
const ROOMY = 8

const unsettled = { Icon: CircleHelp, colour: 'text-warn' }
const outcomes = {
  confirmed: { Icon: Check, colour: 'text-good' },
  contradicted: { Icon: X, colour: 'text-bad' },
  unconfirmed: unsettled,
  unavailable: unsettled,
}

function Value({ label, children }: { label?: string; children: string }) {
  return (
    <>
      {label && <span className="text-faint">{label} </span>}
      <span title={children} className={clsx(children.length < 20 && 'font-semibold')}>
        <MathText answer>{children}</MathText>
      </span>
    </>
  )
}

function Readings({ finding: { side, check, claimed, rival } }: { finding: Finding }) {
  if (!check) {
    const label = { counter: 'Verifier saw', evidence: 'Claimed', tool: '', reviewer: '' }[side]
    return (
      <span className="line-clamp-2">
        <Value label={label}>{claimed}</Value>
      </span>
    )
  }
  const { Icon, colour } = outcomes[check.status]
  return (
    <>
      <span className="truncate">
        <Value label="Claimed">{claimed}</Value>
        {rival && <b className="font-semibold text-warn"> · OCR {rival}</b>}
      </span>
      <span className="flex items-center gap-1">
        <span className="flex-1 truncate">
          <Value label={check.by === 'ocr' ? 'OCR read' : 'Read'}>{check.read || 'nothing'}</Value>
        </span>
        <span
          title={words(check.status)}
          className={clsx('flex items-center gap-0.5 pr-0.5 font-medium', colour)}
        >
          <Icon className="size-3.5" strokeWidth={2.5} />
          <span className="@max-2xs:sr-only">{words(check.status)}</span>
        </span>
      </span>
    </>
  )
}

/** In device pixels: twice the size that a card shows. */
const CUT = { width: 168, height: 104 }

/** Cut from the figure that is already decoded, so that a sample needs no request for its crops. */
function Cut({ region, picture }: { region: Region; picture: ImageBitmap | undefined }) {
  const ref = useRef<HTMLCanvasElement>(null)
  const { left, top } = region
  const [width, height] = [region.right - left, region.bottom - top]
  useLayoutEffect(() => {
    const canvas = ref.current!
    const scale = Math.min(CUT.width / width, CUT.height / height)
    canvas.width = Math.ceil(width * scale)
    canvas.height = Math.ceil(height * scale)
    const context = canvas.getContext('2d')!
    context.imageSmoothingQuality = 'medium'
    if (picture)
      context.drawImage(picture, left, top, width, height, 0, 0, canvas.width, canvas.height)
  }, [picture, left, top, width, height])
  return (
    <canvas
      ref={ref}
      role="img"
      aria-label="Crop of the figure"
      className="h-13 w-21 shrink-0 rounded border bg-white object-contain @max-2xs:w-14"
    />
  )
}

function CropCard({ finding, pictures }: { finding: Finding; pictures: Pictures }) {
  const spotlight = useSpotlight()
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
        'relative flex w-full gap-2 rounded-md border p-1 text-left text-xs',
        finding.rival ? 'border-warn bg-warn/5' : 'bg-raised',
        finding === spotlight.lit && 'border-accent! ring-1 ring-accent',
      )}
      {...pointsAt(spotlight, finding)}
    >
      <Cut region={finding.crop} picture={pictures.get(finding.crop.image)} />
      <span className="flex min-w-0 flex-1 flex-col">
        <span className="flex items-center gap-1.5">
          <FindingNumber finding={finding} />
          <span title={finding.what} className="truncate text-soft">
            {finding.what}
          </span>
        </span>
        <Readings finding={finding} />
      </span>
    </button>
  )
}

export function Crops({ pictures, blind }: { pictures: Pictures; blind: boolean }) {
  const { findings, selected, select } = useSpotlight()
  // Stepping passes through "none", which shows every box at full strength.
  const stops = findings.length + 1
  const step = (by: number) => select(((selected?.number ?? 0) + by + stops) % stops || null)
  useKeys({ ']': () => step(1), '[': () => step(-1) })

  if (!findings.length) {
    if (blind) return null
    return (
      <p className="border-t px-3 py-2 text-faint">This trace points at no part of the figure.</p>
    )
  }
  return (
    <ul
      aria-label="Crops"
      className={clsx(
        'grid max-h-[39%] shrink-0 grid-cols-2 gap-1.5 overflow-y-auto border-t p-2',
        findings.length > ROOMY && 'xl:grid-cols-3',
      )}
    >
      {findings.map((finding) => (
        <li key={finding.number} className="@container">
          <CropCard finding={finding} pictures={pictures} />
        </li>
      ))}
    </ul>
  )
}
