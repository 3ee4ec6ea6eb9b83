import { useSearchParams } from 'next/navigation'
import { useMemo } from 'react'
import type { SampleFilter, View } from '@/core/browse/filter'
import { readView, viewQuery } from './sample-filter'

// A change starts from the address, which is ahead of the render when two come in quick succession.
const currentView = () => readView(new URLSearchParams(location.search))

export function changeView(change: Partial<View>, how: 'pushState' | 'replaceState' = 'pushState') {
  const query = viewQuery({ ...currentView(), ...change })
  history[how](null, '', location.pathname + (query && `?${query}`))
}

export const changeFilter = (change: SampleFilter, how?: 'replaceState') =>
  changeView({ filter: { ...currentView().filter, ...change } }, how)

/** Keeps the first row in view in the address, counted from 1. */
export function noteTopRow(index: number): void {
  const url = new URL(location.href)
  if (index > 0) url.searchParams.set('row', String(index + 1))
  else url.searchParams.delete('row')
  if (url.href !== location.href) history.replaceState(null, '', url)
}

export function useView() {
  const parameters = useSearchParams()
  const query = viewQuery(readView(parameters))
  const view = useMemo(() => readView(new URLSearchParams(query)), [query])
  return { view, query, topRow: Math.max(0, Math.trunc(Number(parameters.get('row'))) - 1 || 0) }
}
