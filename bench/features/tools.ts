import assert from 'node:assert/strict'
import path from 'node:path'
import sharp from 'sharp'
import { seededRandom } from '@/core/random'
import type { ToolResult } from '@/core/trace/tool'
import { folderImageStore } from '@/server/images/store'
import { messageEncoder } from '@/server/models/wire-messages'
import { createToolbox } from '@/server/tools/toolbox'
import { metered } from './meter'
import type { Feature, Stage } from './stage'

const CALLS = 3
const ROWS_A_MEGAPIXEL = 80
const MAX_MEGAPIXELS = 48
const RED = '#cc2222'

interface Drawn {
  bars: number
  label: number
}

/** A photograph of a chart: red bars on the right, and a number at the top left. */
async function photographOf({ bars, label }: Drawn, megapixels: number): Promise<Buffer> {
  const side = Math.round(Math.sqrt(megapixels * 1e6))
  const shapes = Array.from(
    { length: bars },
    (_, bar) => `<rect x="${500 + bar * 60}" y="300" width="40" height="600" fill="${RED}"/>`,
  )
  const svg = `<svg width="${side}" height="${side}" viewBox="0 0 1000 1000"><rect width="1000" height="1000" fill="#f4f1ea"/>${shapes.join('')}<text x="100" y="150" font-size="40" font-family="sans-serif">${label}</text></svg>`
  return sharp(Buffer.from(svg)).jpeg({ quality: 95, chromaSubsampling: '4:4:4' }).toBuffer()
}

/** One store and one set of images for a stage. The first is for warming up. */
const scenes = new WeakMap<Stage, ReturnType<typeof sceneFor>>()

async function sceneFor({ folder, rows, seed }: Stage) {
  const random = seededRandom('tools', seed)
  const megapixels = Math.min(MAX_MEGAPIXELS, rows / ROWS_A_MEGAPIXEL)
  const store = folderImageStore(path.join(folder, 'tools'))
  const shown = []
  for (let call = 0; call <= CALLS; call++) {
    const drawn = { bars: random.int(2, 7), label: 2000 + 100 * call + random.int(20, 99) }
    shown.push({ ...drawn, image: await store.put(await photographOf(drawn, megapixels)) })
  }
  return { store, shown, megapixels }
}

const region = { left: 60, top: 80, right: 260, bottom: 190 }
type Shown = Awaited<ReturnType<typeof sceneFor>>['shown'][number]
type Trial = [
  args: (shown: Drawn) => object,
  isRight: (result: ToolResult, shown: Shown) => boolean,
]

const countsBars: Trial[1] = ({ data }, { bars }) =>
  JSON.stringify(data).includes(`"count":${bars},`)

const trials: Record<string, Trial> = {
  inspect: [() => ({}), ({ summary }, { image }) => summary.includes(`${image.width}×`)],
  crop: [() => ({ region }), ({ showsCrop }) => showsCrop === true],
  ocr: [() => ({}), ({ marks }, { label }) => marks?.[0]?.label === `${label}`],
  measure: [() => ({}), ({ summary }) => /ink on #f[2-6]/.test(summary)],
  bounds: [
    () => ({ color: RED }),
    ({ marks }, { image }) => Math.abs(marks![0]!.region.left / image.width - 0.5) < 0.01,
  ],
  components: [() => ({ color: RED }), countsBars],
  profile: [() => ({ color: RED, axis: 'x' }), countsBars],
  grid: [
    () => ({ color: RED, rows: 1, columns: 2 }),
    ({ summary }) => /\n0 [1-9]\d*$/.test(summary),
  ],
  calculate: [
    ({ bars, label }) => ({ expression: `${label} * ${bars}` }),
    ({ summary }, { bars, label }) => summary === `${label * bars}`,
  ],
  python: [
    ({ label }) => ({ code: `print(sum(range(${label} + 1)))` }),
    ({ summary }, { label }) => summary.trim() === `${(label * (label + 1)) / 2}`,
  ],
}

/** Each call is on an image that is not decoded yet, and includes any crop that the model is sent. */
export const tools: Feature[] = Object.entries(trials).map(([name, [argsFor, isRight]]) => ({
  name: `tool ${name}`,
  via: 'tool call',
  async measure(stage) {
    if (!scenes.has(stage)) scenes.set(stage, sceneFor(stage))
    const { store, shown, megapixels } = await scenes.get(stage)!
    const [toolbox, encode] = [createToolbox(store), messageEncoder(store)]
    async function call(one: Shown) {
      const result = await toolbox.call(name, argsFor(one), [one.image])
      assert(result.ok && isRight(result, one), `It gave: ${result.summary}`)
      if (result.showsCrop)
        await encode({ role: 'user', parts: [{ type: 'crop', region: result.region! }] })
    }
    // The tools keep no process alive.
    const alive = setInterval(() => {}, 1000)
    try {
      await call(shown[0]!)
      const job = ['calculate', 'python'].includes(name) ? 1 : megapixels
      const [, { ms, cpuMs = 0, megabytes }] = await metered(
        () => [process.pid],
        job,
        async () => {
          for (const one of shown.slice(1)) await call(one)
        },
      )
      return { job, ms: ms / CALLS, cpuMs: cpuMs / CALLS, megabytes }
    } finally {
      await toolbox.close()
      clearInterval(alive)
    }
  },
}))
