import { LRUCache } from 'lru-cache'
import { facetNames, rangeNames, type SampleFilter, type Sort } from '@/core/browse/filter'
import { boundsOf, isWithin } from '@/core/browse/range'
import { parseSearch } from '@/core/browse/search'
import { Column, withRoom, type Sieve, type Slots } from './column'
import { columnNames, type ColumnName } from './facets'
import { TextIndex } from './text-index'
import { TextStore } from './text-store'

/** What the index answers by itself: an image or a seed is first looked up as ids. */
export type IndexFilter = Omit<SampleFilter, 'image' | 'seed'>

/** A sample as the database gives it. The cells are in the order of `columnNames`. */
export type IndexRow = [
  id: string,
  question: string,
  sourceId: string,
  image: string | null,
  answer: string | null,
  ...cells: (string | null)[],
]
const FIRST_CELL = 5

/** A place in an order, which stays where it is when its sample changes or goes. */
export interface Place {
  id: number
  /** The sample's value in the sorted column. */
  key?: string
}

/** A row shows two lines of its question. */
const EXCERPT = 600
/** PostgreSQL's text cannot hold it. */
const BETWEEN_TEXTS = '\0'

/** Samples without a value come last, either way. */
const valueOrder =
  ({ descending }: Sort) =>
  (a?: string, b?: string) =>
    a && b
      ? (Number(a) - Number(b) || a.localeCompare(b, 'en')) * (descending ? -1 : 1)
      : Number(!a) - Number(!b)

/** A dataset's samples in memory, as far as lists need them. Slots hold until the next change. */
export class SampleIndex {
  private readonly ids: number[] = []
  private readonly slotOf = new Map<number, number>()
  private readonly text = new TextIndex()
  private readonly shown = new TextStore()
  private readonly columns = columnNames.map(() => new Column())
  /** Undefined once a sample has gone or come out of turn. */
  private byId: Slots | undefined = new Int32Array(1024)
  /** A view's page, count and facets share a search. Questions never change, but more may come. */
  private readonly searches = new LRUCache<string, Sieve>({ max: 8 })

  get size(): number {
    return this.slotOf.size
  }

  column(name: ColumnName): Column {
    return this.columns[columnNames.indexOf(name)]!
  }

  put(row: IndexRow): void {
    const [, question, sourceId, image, answer] = row
    const id = Number(row[0])
    const known = this.slotOf.get(id)
    // A line break parts the two texts: no term that is typed into one line can span it.
    const slot = known ?? this.add(id, `${question}\n${sourceId}`)
    const texts = [question.slice(0, EXCERPT), sourceId, image ?? '']
    if (answer !== null) texts.push(answer)
    const shown = texts.join(BETWEEN_TEXTS)
    if (known === undefined || shown !== this.shown.get(slot)) this.shown.set(slot, shown)
    this.columns.forEach((column, at) => column.set(slot, row[FIRST_CELL + at]!))
  }

  private add(id: number, text: string): number {
    const { byId, size } = this
    const isInTurn = byId && (size === 0 || id > this.ids[byId[size - 1]!]!)
    const slot = this.ids.push(id) - 1
    this.byId = isInTurn ? withRoom(byId, size + 1) : undefined
    if (this.byId) this.byId[size] = slot
    this.slotOf.set(id, slot)
    this.text.append(text)
    if (this.searches.size > 0) this.searches.clear()
    return slot
  }

  remove(id: number): void {
    if (this.slotOf.delete(id)) this.byId = undefined
  }

  /** In the order of their ids, as is all that is selected from them. */
  private all(): Slots {
    const { ids } = this
    // Samples arrive nearly in order, and an array's sort is linear then.
    this.byId ??= new Int32Array([...this.slotOf.values()].sort((a, b) => ids[a]! - ids[b]!))
    return this.byId.subarray(0, this.size)
  }

  private named(ids: readonly number[]): Slots {
    const inOrder = [...new Set(ids)].sort((a, b) => a - b)
    return Int32Array.from(inOrder.flatMap((id) => this.slotOf.get(id) ?? []))
  }

  private searchFor(search: string): Sieve {
    const { terms, id } = parseSearch(search)
    const named = id === undefined ? undefined : this.slotOf.get(id)
    if (!terms) return (slots) => slots.filter((slot) => slot === named)
    const sieve = this.searches.get(search) ?? this.text.sieve(terms, named)
    this.searches.set(search, sieve)
    return sieve
  }

  /** The search is last, since it costs the most for each sample. */
  private sievesOf(filter: IndexFilter): Sieve[] {
    const sieves: Sieve[] = []
    for (const name of facetNames) {
      if (filter[name] === undefined) continue
      sieves.push(this.column(name).sieve((values) => values.includes(String(filter[name]))))
    }
    for (const name of rangeNames) {
      const bounds = filter[name] && boundsOf(filter[name])
      if (!bounds) continue
      sieves.push(this.column(name).sieve(([value]) => !!value && isWithin(Number(value), bounds)))
    }
    return filter.search ? [...sieves, this.searchFor(filter.search)] : sieves
  }

  /** @param enough it may stop once it has found so many */
  select(filter: IndexFilter, enough = Infinity): Slots {
    const sieves = this.sievesOf(filter)
    const among = filter.ids ? this.named(filter.ids) : this.all()
    for (let length = 32 * enough; ; length *= 8) {
      const found = sieves.reduce((slots, sieve) => sieve(slots), among.subarray(0, length))
      if (found.length >= enough || length >= among.length) return found
    }
  }

  count(name: ColumnName, slots: Slots): Map<string, number> {
    return this.column(name).count(slots)
  }

  sort(slots: Slots, sort: Sort): Slots {
    if (sort.by === 'id') return sort.descending ? slots.toReversed() : slots
    return this.column(sort.by).sort(slots, valueOrder(sort))
  }

  placeOf(slot: number, { by }: Sort): Place {
    return { id: this.ids[slot]!, key: by === 'id' ? undefined : this.column(by).at(slot)[0] }
  }

  /** The sorted slots on either side of a place, without that place's own sample. */
  split(sorted: Slots, sort: Sort, place: Place): { before: Slots; after: Slots } {
    const byValue = valueOrder(sort)
    const byId = sort.by === 'id' && sort.descending ? -1 : 1
    const own = this.slotOf.get(place.id)
    const at = own === undefined ? -1 : sorted.indexOf(own)
    const others =
      at < 0
        ? sorted
        : sorted
            .slice()
            .copyWithin(at, at + 1)
            .subarray(0, -1)
    let [low, high] = [0, others.length]
    while (low < high) {
      const middle = (low + high) >> 1
      const { id, key } = this.placeOf(others[middle]!, sort)
      if ((byValue(key, place.key) || (id - place.id) * byId) < 0) low = middle + 1
      else high = middle
    }
    return { before: others.subarray(0, low), after: others.subarray(low) }
  }

  idsOf(slots: Slots): number[] {
    return Array.from(slots, (slot) => this.ids[slot]!)
  }

  textsAt(slot: number) {
    const [question = '', sourceId = '', image, answer] = this.shown.get(slot).split(BETWEEN_TEXTS)
    const id = this.ids[slot]!
    return { id, question, sourceId, image: image || undefined, answer: answer ?? null }
  }
}
