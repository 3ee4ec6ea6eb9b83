// PostgreSQL's wire protocol: a message is a type letter, its length in four bytes, and a body.

export const typeOf = (message: Buffer): string => message.toString('latin1', 0, 1)

export function encode(type: string, ...parts: (string | Buffer)[]): Buffer {
  const message = Buffer.concat([`${type}size`, ...parts].map(toBuffer))
  message.writeUInt32BE(message.length - 1, 1)
  return message
}
const toBuffer = (part: string | Buffer) => (typeof part === 'string' ? Buffer.from(part) : part)

/** The zero-terminated string at an offset, by default the first of the body. */
export const textOf = (message: Buffer, offset = 5): string =>
  message.toString('utf8', offset, message.indexOf(0, offset))

export function split(bytes: Buffer): Buffer[] {
  const messages: Buffer[] = []
  for (let start = 0, end; start < bytes.length; start = end) {
    end = start + 1 + bytes.readUInt32BE(start + 1)
    messages.push(bytes.subarray(start, end))
  }
  return messages
}

/** The values of a DataRow, as text; null is empty. */
export function valuesOf(row: Buffer): string[] {
  const values: string[] = []
  for (let start = 7, end; start < row.length; start = end) {
    end = start + 4 + Math.max(0, row.readInt32BE(start))
    values.push(row.toString('utf8', start + 4, end))
  }
  return values
}

// The engine's whole memory is 2 GB, and it holds several copies of a message.
const maxMessageBytes = 256 * 2 ** 20

/** A client's messages. The first, which has no type on the wire, comes as type `^`. */
export async function* readMessages(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let chunks: Buffer[] = [Buffer.from('^')]
  let held = 1
  let needed = 5
  for await (const chunk of stream) {
    chunks.push(chunk)
    held += chunk.length
    if (held < needed) continue
    let bytes = Buffer.concat(chunks)
    for (;;) {
      needed = bytes.length < 5 ? 5 : Math.max(5, 1 + bytes.readUInt32BE(1))
      if (bytes.length < needed) break
      if (needed > maxMessageBytes) throw new Error('A statement may hold at most 256 MB.')
      yield bytes.subarray(0, needed)
      bytes = bytes.subarray(needed)
    }
    chunks = [bytes]
    held = bytes.length
  }
}

/** Where a Parse, Bind, Describe or Close names its prepared statement. */
export function statementOffset(message: Buffer): number | undefined {
  const type = typeOf(message)
  if (type === 'P') return 5
  if (type === 'B') return message.indexOf(0, 5) + 1
  if ((type === 'D' || type === 'C') && message.toString('latin1', 5, 6) === 'S') return 6
}
