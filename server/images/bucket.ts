import { AwsV4Signer } from 'aws4fetch'
import { createHash } from 'node:crypto'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
// Not the global fetch, which Next replaces with one that caches.
import { Agent, request } from 'undici'
import { messageOf } from '@/core/errors'
import type { Bucket } from '@/server/environment'
import { StoreUnavailable } from './errors'
import type { Files } from './files'

/** Six tries over 8 to 16 seconds, and none begun after a minute. */
const PATIENCE = { tries: 6, firstWaitMs: 250, silenceMs: 20_000, totalMs: 60_000 }

type Method = 'GET' | 'HEAD' | 'PUT'
interface Reply {
  status: number
  /** S3's name for the error. */
  code?: string
  body: Buffer
}

const sha256 = (bytes: Uint8Array = new Uint8Array()) =>
  createHash('sha256').update(bytes).digest('hex')

const isPassing = ({ status, code }: Reply) =>
  status >= 500 || status === 429 || status === 408 || code === 'RequestTimeout'

function adviceOn({ status, code }: Reply): string {
  if (code === 'RequestTimeTooSkewed') return " Set this machine's clock."
  if (status === 401 || status === 403)
    return ' Check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, which must be allowed to list, read and write.'
  return status < 500 && status !== 429
    ? ' Check that the bucket exists, and VERIEVOL_BUCKET_URL and AWS_REGION.'
    : ''
}

/** Speaks to the given address alone: it follows no redirect and looks nowhere for credentials. */
export function bucketFiles({ url, ...credentials }: Bucket, patience = PATIENCE): Files {
  const place = `the bucket ${url}`
  const { silenceMs } = patience
  const dispatcher = new Agent({
    connections: 64,
    headersTimeout: silenceMs,
    bodyTimeout: silenceMs,
  })
  const cache = new Map<string, ArrayBuffer>()
  const unavailable = (why: string) =>
    new StoreUnavailable(`The images in ${place} are out of reach: ${why}`)

  async function sendOnce(method: Method, name: string, body?: Uint8Array): Promise<Reply> {
    const signed = await new AwsV4Signer({
      ...credentials,
      service: 's3',
      cache,
      method,
      url: `${url}/${name}`,
      // So that the bucket refuses bytes that were changed on the way.
      headers: { 'x-amz-content-sha256': sha256(body) },
    }).sign()
    const headers = Object.fromEntries(signed.headers)
    const response = await request(signed.url, { method, headers, body, dispatcher })
    const reply = {
      status: response.statusCode,
      body: Buffer.from(await response.body.arrayBuffer()),
    }
    if (reply.status !== 200) {
      // The rest of an error can quote the request, with its session token.
      return { ...reply, code: /<Code>(\w+)</.exec(reply.body.toString())?.[1] }
    }
    const hash = path.posix.basename(name)
    if (method === 'GET' && hash.length === 64 && sha256(reply.body) !== hash) {
      throw new Error(`it gave other bytes than those stored as ${name}`)
    }
    return reply
  }

  /** Gives a success, or a reply that `isAbsent`. */
  async function send(isAbsent: (reply: Reply) => boolean, ...call: Parameters<typeof sendOnce>) {
    const deadline = Date.now() + patience.totalMs
    for (let tries = 1; ; tries++) {
      const mayRetry = () => tries < patience.tries && Date.now() < deadline
      const reply = await sendOnce(...call).catch((error: NodeJS.ErrnoException) => {
        if (!mayRetry()) throw unavailable(`${messageOf(error) || error.code}.`)
      })
      if (reply && (reply.status === 200 || isAbsent(reply))) return reply
      if (reply && !(isPassing(reply) && mayRetry())) {
        const said = [reply.status, reply.code].join(' ').trim()
        throw unavailable(`it answered ${said}.${adviceOn(reply)}`)
      }
      await sleep(patience.firstWaitMs * 2 ** (tries - 1) * (1 + Math.random()))
    }
  }

  return {
    place,
    has: async (name) => (await send(({ status }) => status === 404, 'HEAD', name)).status === 200,
    async read(name) {
      // A bucket that is gone, or a proxy before one that is down, answers 404 too.
      const { status, body } = await send(({ code }) => code === 'NoSuchKey', 'GET', name)
      return status === 200 ? body : null
    },
    write: async (name, bytes) => void (await send(() => false, 'PUT', name, bytes)),
  }
}
