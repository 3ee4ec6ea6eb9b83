import { buffer } from 'node:stream/consumers'
import yazl from 'yazl'

export function zipOf(files: Record<string, string | Uint8Array>) {
  const zip = new yazl.ZipFile()
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), name, { compress: false })
  zip.end()
  return buffer(zip.outputStream)
}
