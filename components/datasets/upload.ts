import { UNREACHABLE } from '../shell/api'
import type { Picked } from './picked-files'

/** Leaves two of a browser's six connections to the rest of the app. */
const AT_ONCE = 4

interface Sending {
  upload: string
  signal: AbortSignal
  /** Told of each further number of bytes. */
  onSent: (bytes: number) => void
}

/** `fetch` cannot report an upload's progress. */
function sendFile({ path, file }: Picked, { upload, signal, onSent }: Sending): Promise<void> {
  const request = new XMLHttpRequest()
  const abort = () => request.abort()
  return new Promise<void>((resolve, reject) => {
    let sent = 0
    request.upload.onprogress = ({ loaded }) => {
      onSent(loaded - sent)
      sent = loaded
    }
    request.onloadend = () => {
      if (request.status === 204) return resolve()
      const cause =
        request.responseText || (request.status ? `error ${request.status}.` : UNREACHABLE)
      reject(new Error(`${path} was not uploaded. ${cause}`))
    }
    signal.addEventListener('abort', abort)
    request.open('PUT', `/api/uploads/${upload}?${new URLSearchParams({ path })}`)
    request.send(file)
  }).finally(() => signal.removeEventListener('abort', abort))
}

/** Stops at the first failure, since an import with some images absent would record them as missing. */
export async function sendFiles(files: Picked[], sending: Sending): Promise<void> {
  const failed = new AbortController()
  const signal = AbortSignal.any([sending.signal, failed.signal])
  const waiting = files.values()
  async function sender() {
    for (const file of waiting) {
      signal.throwIfAborted()
      await sendFile(file, { ...sending, signal })
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, sender)).finally(() => failed.abort())
}
