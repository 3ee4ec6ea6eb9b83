import type { ReactNode } from 'react'
import type { Evidence } from '@/core/trace/events'
import { MathText } from '../text/math-text'
import { Crop } from '../ui/picture'

export function Labelled({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="grid grid-cols-[6.5rem_1fr] gap-3">
      <div className="caption pt-px">{label}</div>
      <div className="min-w-0 whitespace-pre-wrap">{children}</div>
    </div>
  )
}

/** Text exactly as it was sent or received. */
export function Source({ children }: { children: string }) {
  return <div className="source rounded-md bg-sunken px-2.5 py-2">{children}</div>
}

export function Json({ value }: { value: unknown }) {
  return <Source>{JSON.stringify(value, null, 2)}</Source>
}

export function EvidenceList({ label, items }: { label: string; items: Evidence[] }) {
  if (!items.length) return null
  return (
    <Labelled label={label}>
      <ul className="space-y-1.5">
        {items.map(({ what, value, region }, index) => (
          <li key={index} className="flex items-center gap-2">
            {region && <Crop region={region} className="h-10 w-16" />}
            <span>
              <span className="text-soft">{what}: </span>
              <MathText answer>{value}</MathText>
            </span>
          </li>
        ))}
      </ul>
    </Labelled>
  )
}
