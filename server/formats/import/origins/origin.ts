/** One thing that can be imported. */
export interface Candidate {
  /** Its path from the origin's root, with a star for the number of a shard. */
  name: string
  format: string
  /** A folder, a file, or the shards of one table. */
  files: string[]
  /** For a file of the released evolution scripts, how many of them it has been through. */
  stage?: number
}

/** What the user gave: a file, a folder, a zip or a Hub dataset. */
export interface Origin {
  /** A real path. Nothing is read from outside it. */
  root: string
  /** Likeliest first. */
  candidates: Candidate[]
  /** What the origin states for all that it holds. */
  licence?: string
  /** Makes a file appear under `root`, where the origin is elsewhere and has that file. */
  bring?(file: string): Promise<void>
  /** Frees the space that a file took. */
  drop?(file: string): Promise<void>
}

/** What slow work before the first row needs. */
export interface Errand {
  /** Gives a folder for unpacked and downloaded files. What an earlier call left there is reused. */
  scratch(): Promise<string>
  signal?: AbortSignal
  onStep?(step: string): void
}

const SHARD = /-\d+-of-\d+(?:-[\da-f]+)?(?=\.\w+$)|(?<=(?:^|\/)(?:part-)?)\d{4,}(?=\.parquet$)/i

/** Makes one candidate of `train-00000-of-00002.parquet` and its fellows. */
export function joinShards(candidates: readonly Candidate[]): Candidate[] {
  const joined = new Map<string, Candidate>()
  for (const candidate of candidates) {
    const name = candidate.name.replace(SHARD, (shard) => (shard[0] === '-' ? '-*' : '*'))
    if (!joined.has(name)) joined.set(name, { ...candidate, name, files: [] })
    joined.get(name)!.files.push(...candidate.files)
  }
  return [...joined.values()]
}
