/** Where the bytes are kept: a folder or a bucket. Each call may throw a StoreUnavailable. */
export interface Files {
  /** For messages: “the folder …” or “the bucket …”. */
  place: string
  has(name: string): Promise<boolean>
  /** Null only where the store itself says that it has no such file. */
  read(name: string): Promise<Buffer | null>
  /** The file appears whole or not at all. */
  write(name: string, bytes: Uint8Array): Promise<void>
}
