import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import path from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { readSource } from '@/test/read-source'
import { greyPng, jsonLines, scratchFolders } from '@/test/source-files'
import { zipOf } from '@/test/zip'
import { hubOrigin } from './hub'
import { isPublicAddress } from './remote-images'
import { unzip, ZIP_LIMITS } from './zip'

const folderWith = scratchFolders()
const picture = await greyPng(10, 40)
const row = (id, image = 'images/图.png') => ({ id, question: 'Q?', image })

async function serve(handle) {
  const requests = []
  const server = createServer((request, response) => {
    requests.push(request)
    handle(decodeURIComponent(request.url), response, request)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return { port: server.address().port, url: `http://127.0.0.1:${server.address().port}`, requests }
}

describe('a zip', () => {
  const files = { 'set/data/s.jsonl': jsonLines(row(1)), 'set/images/图.png': picture }
  const zipFile = (bytes) => path.join(folderWith({ 's.zip': bytes }), 's.zip')

  it('is read as its folder would be, also when it is all that a folder holds', async () => {
    const file = zipFile(await zipOf(files))
    for (const given of [file, path.dirname(file)])
      expect(await readSource(given)).toMatchObject([{ sourceId: '1', images: [40] }])
  })

  it('is refused when it is damaged, too large or leads outside, and leaves nothing', async () => {
    const bytes = await zipOf(files)
    const edited = (from, to) =>
      Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1')
    const scratch = folderWith()
    const unpack = (zip, limits = {}) =>
      unzip(zipFile(zip), { scratch: async () => scratch }, { ...ZIP_LIMITS, ...limits })
    await expect(unpack(edited('Q?', 'Z?'))).rejects.toThrow('s.jsonl is damaged')
    await expect(unpack(edited('set/data', '../../up'))).rejects.toThrow('leads outside')
    await expect(unpack(bytes, { bytes: 100 })).rejects.toThrow('grows past the limit')
    await expect(unpack(bytes, { files: 1 })).rejects.toThrow('limit of 1 files')
    expect(readdirSync(scratch)).toEqual([])
  })
})

describe('a Hub dataset', () => {
  const files = {
    'data/train-00000-of-00002.jsonl': jsonLines(row(1)),
    'data/train-00001-of-00002.jsonl': jsonLines(row(2), { id: 3 }),
    'data/test-00000-of-00001.jsonl': jsonLines(row(4)),
    'images/图.png': picture,
  }
  const tree = Object.entries(files).map(([path, content]) => ({
    type: 'file',
    path,
    size: Buffer.byteLength(content),
  }))

  async function standIn({ cut = 0 } = {}) {
    const store = await serve((url, response) =>
      response.end(Buffer.from(files[url.slice(1)]).subarray(cut)),
    )
    const hub = await serve((url, response, { headers }) => {
      const json = (body, more = {}) => response.writeHead(200, more).end(JSON.stringify(body))
      const [api, resolve] = ['/api/datasets/our/set', '/datasets/our/set/resolve/abc']
      if (headers.authorization !== 'Bearer secret') return response.writeHead(401).end()
      if (url === `${api}/revision/main`) return json({ sha: 'abc', cardData: { license: 'mit' } })
      if (url === `${api}/tree/abc?recursive=true`)
        return json(tree.slice(0, 1), { link: `<${hub.url}/more>; rel="next"` })
      if (url === '/more') return json(tree.slice(1))
      if (!url.startsWith(resolve)) return response.writeHead(404).end()
      response.writeHead(302, { location: store.url + encodeURI(url.slice(resolve.length)) }).end()
    })
    return { store, env: { hubEndpoint: hub.url, hubToken: 'secret' } }
  }

  it('is read shard by shard with its images, and its token goes to the Hub alone', async () => {
    const { env, store } = await standIn()
    await expect(readSource('hf:our/set', { env })).rejects.toThrow(/test-\*.*\n.*train-\*/)
    expect(await readSource('hf:our/set', { env, source: 'train' })).toMatchObject([
      { sourceId: '1', images: [40] },
      { sourceId: '2', images: [40] },
      'train-00001-of-00002.jsonl, line 2: The question is missing.',
    ])
    expect(store.requests.map(({ headers }) => headers.authorization)).toEqual(
      Array(3).fill(undefined),
    )
    const hub = { endpoint: env.hubEndpoint, token: 'secret' }
    expect(
      (await hubOrigin('hf:our/set', hub, { scratch: async () => folderWith() })).licence,
    ).toBe('mit')
  })

  it('says when it needs a token, and takes no file that was cut short', async () => {
    const { env } = await standIn({ cut: 1 })
    await expect(
      readSource('hf:our/set', { env: { ...env, hubToken: undefined } }),
    ).rejects.toThrow('HF_TOKEN')
    await expect(readSource('hf:our/set', { env, source: 'test' })).rejects.toThrow(
      'did not arrive whole',
    )
  })
})

describe('the Hub, as its own client expects it', () => {
  const files = {
    'charts/chunk_a.jsonl': jsonLines(row(1, null)),
    'charts/chunk_b.jsonl': jsonLines(row(2, null)),
    'held/out.jsonl': jsonLines(row(3, null)),
    'config.json': '{}',
  }
  const cardData = {
    license: 'other',
    license_name: 'our-terms',
    configs: [
      { config_name: 'charts', data_files: 'charts/*.jsonl' },
      { config_name: 'held', data_files: [{ split: 'test', path: ['**/out.*'] }] },
      { config_name: 'odd', data_files: { train: 7 } },
    ],
  }

  /** `trouble` may answer a request in the Hub's place. */
  async function open(given, trouble = () => false) {
    const { url, requests } = await serve((place, response, request) => {
      if (trouble(place, response, request)) return
      const tree = Object.entries(files).map(([path, { length }]) => ({
        type: 'file',
        path,
        size: length,
      }))
      if (place.includes('/revision/'))
        return response.end(JSON.stringify({ sha: 'abc', cardData }))
      response.end(place.includes('/tree/') ? JSON.stringify(tree) : files[place.split('/abc/')[1]])
    })
    const origin = await hubOrigin(given, { endpoint: url }, { scratch: async () => folderWith() })
    return { ...origin, requests, names: origin.candidates.map(({ name }) => name) }
  }

  it("offers a split of the card that spans several files, and the card's own licence", async () => {
    const { names, candidates, licence } = await open('hf:our/set')
    expect(names).toEqual(['charts/train', ...Object.keys(files).slice(0, 3)])
    expect([candidates[0].files.length, licence]).toEqual([2, 'our-terms'])
  })

  it.each([
    ['hf:our/set@refs/convert/parquet', 'refs%2Fconvert%2Fparquet', 4],
    ['hf://datasets/our/set@refs%2Fpr%2F1', 'refs%2Fpr%2F1', 4],
    ['https://huggingface.co/datasets/our/set/viewer/held/test?row=3', 'main', 4],
    ['https://huggingface.co/datasets/our/set/tree/v2/', 'v2', 4],
    ['https://huggingface.co/datasets/our/set/tree/v2/held', 'v2', 1],
    ['https://huggingface.co/datasets/our/set/blob/main/charts/chunk_b.jsonl', 'main', 1],
  ])('takes %s', async (given, revision, sources) => {
    const { requests, names } = await open(given)
    expect(requests[0].url).toBe(`/api/datasets/our/set/revision/${revision}`)
    expect(names).toHaveLength(sources)
  })

  it.each([
    [404, { 'x-error-code': 'RevisionNotFound' }, 'no such revision'],
    [403, { 'x-error-code': 'GatedRepo' }, 'is gated'],
    [401, { 'x-error-message': 'Invalid credentials in Authorization header' }, 'refused HF_TOKEN'],
    [503, { 'retry-after': '0' }, 'answered 503'],
  ])('names the cause of a %d with %j', async (status, headers, cause) => {
    const refuse = (_, response) => response.writeHead(status, headers).end()
    await expect(open('hf:our/set', refuse)).rejects.toThrow(cause)
  })

  it('waits out the rate limit, and goes on with a download that broke off', async () => {
    const whole = files['held/out.jsonl']
    let limited = false
    const { bring, root } = await open('hf:our/set', (place, response, { headers: { range } }) => {
      if (!place.endsWith('out.jsonl')) return false
      if (range === 'bytes=9-') return response.writeHead(206).end(whole.slice(9))
      if (limited) return response.end(whole.slice(0, 9))
      limited = true
      return response.writeHead(429, { ratelimit: '"resolvers";r=0;t=0' }).end()
    })
    await bring(path.join(root, 'held/out.jsonl'))
    expect(readFileSync(path.join(root, 'held/out.jsonl'), 'utf8')).toBe(whole)
  })
})

describe('an image at a URL', () => {
  it('is fetched only on request, and from a private address only when that is allowed', async () => {
    const { url, port, requests } = await serve((place, response) => {
      if (place === '/moved') return response.writeHead(302, { location: '/a.png' }).end()
      response.writeHead(place === '/a.png' ? 200 : 404).end(picture)
    })
    const urls = [`${url}/moved`, `${url}/gone`, `http://localhost:${port}/a.png`]
    const folder = folderWith({ 's.jsonl': jsonLines(...urls.map((image, id) => row(id, image))) })
    const widths = async (options) =>
      (await readSource(folder, options)).map(({ images }) => images)
    expect(await widths({ allowPrivate: true })).toEqual([[], [], []])
    expect(await widths({ fetchImages: true })).toEqual([[], [], []])
    expect(requests).toEqual([])
    expect(await widths({ fetchImages: true, allowPrivate: true })).toEqual([[40], [], [40]])
  })

  it('has a public address only outside every reserved range', () => {
    const reserved = [
      ...[
        '127.0.0.1',
        '10.1.2.3',
        '172.16.0.1',
        '192.168.1.1',
        '169.254.1.1',
        '100.64.0.1',
        '0.0.0.0',
      ],
      ...[
        '::1',
        '::',
        'fe80::1',
        'fd00::1',
        '::ffff:10.0.0.1',
        '::a00:1',
        '64:ff9b::a00:1',
        '2002:a00:1::',
      ],
    ]
    expect(reserved.filter(isPublicAddress)).toEqual([])
    expect(['93.184.215.14', '2606:2800::1'].map(isPublicAddress)).toEqual([true, true])
  })
})
