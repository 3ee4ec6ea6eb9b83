import { appendFile, open } from 'node:fs/promises'

/** Pages of text in a file, for work that goes over more rows than memory should hold. */
export function spool(file: string) {
  const sizes: number[] = []
  return {
    async add(page: string): Promise<void> {
      const bytes = Buffer.from(page)
      await appendFile(file, bytes)
      sizes.push(bytes.length)
    },
    async *pages(): AsyncGenerator<string> {
      const handle = await open(file, 'a+')
      try {
        let position = 0
        for (const size of sizes) {
          const { buffer } = await handle.read(Buffer.alloc(size), 0, size, position)
          position += size
          yield buffer.toString()
        }
      } finally {
        await handle.close()
      }
    },
  }
}
