import { AwsClient } from 'aws4fetch'
import { createHash, createHmac, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import { buffer } from 'node:stream/consumers'

/** A real S3 server on this machine, as `.ci/on-seaweedfs` starts one. */
const { TEST_S3_URL, TEST_S3_SECRET } = process.env
const credentials = { accessKeyId: 'tests', secretAccessKey: TEST_S3_SECRET ?? randomUUID() }

const sha256 = (data) => createHash('sha256').update(data).digest('hex')
const hmac = (key, text) => createHmac('sha256', key).update(text).digest()

/** Signature version 4, worked out apart from the library that signs. */
function isSigned({ method, url, headers }, body) {
  const [, scope, names, signature] =
    /Credential=tests\/(.+), SignedHeaders=(.+), Signature=(.+)/.exec(headers.authorization) ?? []
  if (!scope) return false
  const lines = names.split(';').map((name) => `${name}:${headers[name]}\n`)
  const canonical = [method, url, '', lines.join(''), names, sha256(body)].join('\n')
  const key = scope.split('/').reduce(hmac, `AWS4${credentials.secretAccessKey}`)
  const text = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, sha256(canonical)].join('\n')
  return hmac(key, text).toString('hex') === signature
}

export const refuse = (response, status: number, code: string) =>
  response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`)

function standIn() {
  const objects = new Map()
  return async (request, response) => {
    const { method, url } = request
    const body = await buffer(request)
    const bucket = `/${url.split('/')[1]}`
    if (!isSigned(request, body)) return refuse(response, 403, 'SignatureDoesNotMatch')
    if (url !== bucket && !objects.has(bucket)) return refuse(response, 404, 'NoSuchBucket')
    if (method === 'PUT') objects.set(url, body)
    else if (method === 'DELETE') objects.delete(url)
    else if (!objects.has(url)) return refuse(response, 404, 'NoSuchKey')
    response.end(method === 'GET' ? objects.get(url) : undefined)
  }
}

function passOn(request, response) {
  const { method, url, headers } = request
  const onward = forward(`${TEST_S3_URL}${url}`, { method, headers }, (reply) =>
    reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
  )
  request.pipe(onward.on('error', () => response.destroy()))
}

/** A new bucket on loopback. Each function in `troubles` answers one request in its place. */
export async function temporaryBucket() {
  const answer = TEST_S3_URL ? passOn : standIn()
  const server = createServer((request, response) => {
    bucket.requests++
    if (bucket.isGone) return refuse(response, 404, 'NoSuchBucket')
    const trouble = bucket.troubles.shift()
    return trouble ? trouble(response) : answer(request, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const root = `http://127.0.0.1:${server.address().port}/test-${randomUUID()}`
  const url = `${root}/our/images`
  const client = new AwsClient({ ...credentials, service: 's3', retries: 0 })
  async function send(method: string, to: string) {
    const response = await client.fetch(to, {
      method,
      headers: { 'x-amz-content-sha256': sha256('') },
    })
    if (!response.ok) throw new Error(await response.text())
  }
  const bucket = {
    settings: { url, ...credentials },
    variables: {
      VERIEVOL_BUCKET_URL: url,
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
    },
    requests: 0,
    troubles: [],
    isGone: false,
    remove: (name: string) => send('DELETE', `${url}/${name}`),
    close: () => server.close().closeAllConnections(),
  }
  await send('PUT', root)
  return bucket
}
