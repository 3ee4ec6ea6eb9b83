import { useSearchParams } from 'next/navigation'
import { useMemo } from 'react'
import type { SampleFilter, View } from '@/core/browse/filter'
import { readView, viewQuery } from './sample-filter'

// A change starts from the address, which is ahead of the render when two come in quick succession.
const currentView = () => readView(new URLSearchParams(location.search))

const topRowOf = (query: URLSearchParams) =>
  Math.max(0, Math.trunc(Number(query.get('row'))) - 1 || 0)

export const notedTopRow = (): number => topRowOf(new URLSearchParams(location.search))

function addressOf(view: View, topRow: number): string {
  const query = new URLSearchParams(viewQuery(view))
  if (topRow > 0) query.set('row', String(topRow + 1))
  return location.pathname + (query.size ? `?${query}` : '')
}

export function changeView(change: Partial<View>, how: 'pushState' | 'replaceState' = 'pushState') {
  const sameRows = !('filter' in change || 'sort' in change)
  history[how](null, '', addressOf({ ...currentView(), ...change }, sameRows ? notedTopRow() : 0))
}

export const changeFilter = (change: SampleFilter, how?: 'replaceState') =>
  changeView({ filter: { ...currentView().filter, ...change } }, how)

/** Keeps the first row in view in the address. */
export function noteTopRow(row: number): void {
  if (!location.pathname.endsWith('/samples')) return
  // Given its own state back, the router takes no notice, and so drops no navigation under way.
  if (row !== notedTopRow()) history.replaceState(history.state, '', addressOf(currentView(), row))
}

export function useView() {
  const parameters = useSearchParams()
  const query = viewQuery(readView(parameters))
  const view = useMemo(() => readView(new URLSearchParams(query)), [query])
  return { view, query, topRow: topRowOf(parameters) }
}
