import { LRUCache } from 'lru-cache'
import {
  facetNames,
  rangeNames,
  type FacetName,
  type RangeName,
  type SampleFilter,
  type Sort,
} from '@/core/browse/filter'
import { boundsOf, isWithin } from '@/core/browse/range'
import { parseSearch } from '@/core/browse/search'
import { Column, keep, type Slots } from './column'
import { TextIndex } from './text-index'

export type ColumnName = FacetName | RangeName
export const columnNames: ColumnName[] = [...facetNames, ...rangeNames]

/** What the index answers by itself: an image or a seed is first looked up as ids. */
export type IndexFilter = Omit<SampleFilter, 'image' | 'seed'>

const ascending = (a: string, b: string) => Number(a) - Number(b) || a.localeCompare(b, 'en')

/** A dataset's samples in memory, as far as filters, counts, sorting and search need them. */
export class SampleIndex {
  private readonly ids: number[] = []
  private readonly slotOf = new Map<number, number>()
  private readonly text = new TextIndex()
  private readonly columns = Object.fromEntries(
    columnNames.map((name) => [name, new Column()]),
  ) as Record<ColumnName, Column>
  /** A question never changes, so these two last until a sample is added. */
  private byId: Slots | undefined
  private readonly searches = new LRUCache<string, Slots>({ max: 8 })

  get size(): number {
    return this.ids.length
  }

  /** @param cells in the order of `columnNames` */
  put(id: number, text: string, cells: readonly string[]): void {
    let slot = this.slotOf.get(id)
    if (slot === undefined) {
      slot = this.ids.push(id) - 1
      this.slotOf.set(id, slot)
      this.text.append(text)
      if (this.byId) this.searches.clear()
      this.byId = undefined
    }
    columnNames.forEach((name, at) => this.columns[name].set(slot, cells[at]!))
  }

  private all(): Slots {
    const { ids } = this
    // Samples arrive nearly in order, and an array's sort is linear then.
    return (this.byId ??= new Int32Array(ids.map((_, at) => at).sort((a, b) => ids[a]! - ids[b]!)))
  }

  private found(search: string): Slots {
    let slots = this.searches.get(search)
    if (slots) return slots
    const { terms, id } = parseSearch(search)
    const all = this.all()
    slots = terms ? this.text.holding(all, terms) : new Int32Array()
    const named = id === undefined ? undefined : this.slotOf.get(id)
    if (named !== undefined) {
      const hits = new Uint8Array(this.size)
      for (const slot of slots) hits[slot] = 1
      slots = keep(all, (slot) => hits[slot] || slot === named)
    }
    this.searches.set(search, slots)
    return slots
  }

  /** In the order of their ids. */
  select(filter: IndexFilter): Slots {
    let slots = filter.search ? this.found(filter.search) : this.all()
    if (filter.ids) {
      const wanted = new Set(filter.ids)
      slots = keep(slots, (slot) => wanted.has(this.ids[slot]!))
    }
    for (const name of facetNames) {
      if (filter[name] === undefined) continue
      slots = this.columns[name].having(slots, (value) => value === String(filter[name]))
    }
    for (const name of rangeNames) {
      const bounds = filter[name] && boundsOf(filter[name])
      if (bounds) slots = this.columns[name].having(slots, (cell) => isWithin(Number(cell), bounds))
    }
    return slots
  }

  count(name: ColumnName, slots: Slots): Map<string, number> {
    return this.columns[name].count(slots)
  }

  sort(slots: Slots, { by, descending }: Sort): Slots {
    if (by === 'id') return descending ? slots.toReversed() : slots
    return this.columns[by].sort(slots, descending ? (a, b) => ascending(b, a) : ascending)
  }

  idsOf(slots: Slots): number[] {
    return Array.from(slots, (slot) => this.ids[slot]!)
  }
}
