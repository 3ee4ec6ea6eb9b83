import { fingerprint } from '@/core/fingerprint'
import type { Split } from './row'

interface Member {
  seedId: number
  images: readonly { hash: string }[]
}

/** 52 bits tell a release's images apart, in a fraction of a string's memory. */
export const shortHash = (hash: string): number => parseInt(hash.slice(0, 13), 16)

/** A seed's samples all have its images, so only a seed without any needs a key of its own. */
const keysOf = ({ seedId, images }: Member) =>
  images.length > 0 ? images.map(({ hash }) => shortHash(hash)) : [-seedId]

/** Rows that share a seed or an image, directly or through others, must stay on one side. */
export class Groups {
  private readonly nodes = new Map<number, number>()
  private readonly parents: number[] = []
  private readonly sizes: number[] = []
  private rows = 0

  private rootOf(key: number): number {
    const { nodes, parents } = this
    let node = nodes.get(key)
    if (node === undefined) {
      nodes.set(key, (node = parents.length))
      parents.push(node)
      this.sizes.push(0)
    }
    while (parents[node] !== node) node = parents[node] = parents[parents[node]!]!
    return node
  }

  has = (hash: string): boolean => this.nodes.has(shortHash(hash))

  /** Takes short hashes. The older root stays, so that a group keeps its rank as a dataset grows. */
  join(a: number, b: number): void {
    const roots = [this.rootOf(a), this.rootOf(b)]
    const [older, newer] = [Math.min(...roots), Math.max(...roots)]
    if (older === newer) return
    this.parents[newer] = older
    this.sizes[older]! += this.sizes[newer]!
  }

  add(row: Member): void {
    const [first, ...others] = keysOf(row) as [number, ...number[]]
    this.sizes[this.rootOf(first)]!++
    for (const other of others) this.join(first, other)
    this.rows++
  }

  /**
   * Gives whole groups to validation, up to its share rounded down. They are ranked by a hash, so
   * that later releases keep nearly the same ones there.
   */
  split(share: number): (row: Member) => Split {
    const wanted = validationRows(this.rows, share)
    const groups = [...this.nodes]
      .filter(([, node]) => this.parents[node] === node)
      .map(([key, node]) => ({
        node,
        size: this.sizes[node]!,
        rank: key >= 0 ? key / 2 ** 20 : fingerprint(`seed ${key} rank`) >>> 0,
      }))
      .sort((a, b) => a.rank - b.rank)
    const chosen = new Set<number>()
    let room = wanted
    for (const { node, size } of groups) {
      if (size > room) continue
      chosen.add(node)
      room -= size
    }
    // Where every group is larger than the share, one of them is better than no validation.
    const fallback =
      wanted > 0 && chosen.size === 0 && groups.find(({ size }) => size <= this.rows / 4)
    if (fallback) chosen.add(fallback.node)
    return (row) => (chosen.has(this.rootOf(keysOf(row)[0]!)) ? 'validation' : 'train')
  }
}

/** The margin is for products such as 100 × 0.29, which fall just short of a whole number. */
export const validationRows = (rows: number, share: number): number =>
  Math.floor(rows * share + 1e-9)
