import { execFile } from 'node:child_process'
import { cp, mkdir, readdir, symlink, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { promisify } from 'node:util'
import { build } from 'esbuild'
import fc from 'fast-check'
import { afterAll, describe, expect, it, vi } from 'vitest'
import { Fault } from '@/core/errors'
import { wholeImage } from '@/core/trace/region'
import { toolResultSchema } from '@/core/trace/tool'
import { builtFile, packageRoot } from '@/server/package-files'
import { drawingStore, label, rect } from '@/test/drawn-images'
import { createToolbox } from './toolbox'

const { folder, store, draw, remove } = await drawingStore()
const toolbox = createToolbox(store)
afterAll(() => toolbox.close().then(remove))

const [RED, BLUE] = ['#dd2222', '#2244cc']
// 500×250, so that a pixel is 2 across and 4 down on the models' scale.
const bars = await draw(rect(50, 150, 50, 100, RED) + rect(200, 50, 100, 200, BLUE))
const caption = await draw(label('Total 48', 100, 120))
const call = (name, args = {}) => toolbox.call(name, args, [bars, caption])
const box = (left, top, right, bottom) => ({ left, top, right, bottom })
const onBars = (...edges) => ({ image: bars.hash, ...box(...edges) })

describe('each tool', () => {
  it('inspect gives sizes', async () => {
    const { summary } = await call('inspect', { region: { image: 2, ...box(0, 0, 100, 100) } })
    expect(summary).toBe('Image 2 of 2 is 500×250 px; the region is 50×25 px.')
  })

  it('crop names the pixels to show', async () => {
    const result = await call('crop', { region: box(100, 600, 200, 1000) })
    expect(result).toMatchObject({ ok: true, showsCrop: true, region: onBars(50, 150, 100, 250) })
  })

  it("ocr gives words on the models' scale, and marks in pixels", async () => {
    const { summary, marks } = await call('ocr', { region: { image: 2 } })
    expect(summary).toMatch(/Total \[(19|20)\d,4\d\d,2\d\d,4\d\d\]; 48 \[/)
    expect(marks[0].region).toMatchObject({ image: caption.hash, left: expect.closeTo(100, -1) })
  })

  it('measure gives colours and ink, even inside a bar', async () => {
    const { data } = await call('measure', { region: box(350, 400, 550, 800) })
    const colors = [
      { color: BLUE, share: 0.75 },
      { color: '#ffffff', share: 0.25 },
    ]
    expect(data).toEqual({ ink: 0.75, background: '#ffffff', colors })
  })

  it('bounds boxes all ink, one colour, or nothing', async () => {
    expect((await call('bounds')).marks[0].region).toEqual(onBars(50, 50, 300, 250))
    expect((await call('bounds', { color: RED })).summary).toContain(
      '[100,600,200,1000], 50×100 px',
    )
    expect(await call('bounds', { region: box(700, 0, 900, 900) })).toMatchObject({ marks: [] })
  })

  it('components counts shapes, largest first', async () => {
    const { data, marks } = await call('components', { region: box(20, 40, 900, 1000) })
    expect(data).toEqual({ count: 2, areas: [20_000, 5000] })
    expect(marks[1].region).toEqual(onBars(50, 150, 100, 250))
  })

  it('profile finds bars, also above an axis and on a dark page', async () => {
    const body = rect(0, 0, 500, 250, '#111') + rect(0, 245, 500, 5, 'white')
    const image = await draw(body + rect(50, 150, 50, 100, RED) + rect(100, 50, 100, 200, BLUE))
    const along = async (axis) => (await toolbox.call('profile', { axis }, [image])).summary
    expect(await along('x')).toMatch(/: 100-200 40%; 200-400 80%$/)
    expect(await along('y')).toMatch(/: 200-980 25%; 980-1000 100%$/)
  })

  it('grid gives the ink of each cell', async () => {
    const { summary } = await call('grid', { rows: 2, columns: 5, color: BLUE })
    expect(summary.split('\n').slice(1)).toEqual(['0 0 60 0 0', '0 0 100 0 0'])
  })

  it('calculate is exact where it can be', async () => {
    expect((await call('calculate', { expression: '6 * 7' })).summary).toBe('42')
    expect((await call('calculate', { expression: '1/3 + 2' })).summary).toMatch(/^7\/3 ≈ 2\.333/)
  })

  it('python gives what was printed, then the last value or the trouble', async () => {
    const run = (code) => call('python', { code })
    expect(await run('print("a")\n2 ** 10')).toMatchObject({ ok: true, summary: 'a\n1024' })
    const summary = 'a\nline 2: ZeroDivisionError: division by zero'
    expect(await run('print("a")\n1 / 0')).toMatchObject({ ok: false, summary })
  })
})

describe('a wrong call', () => {
  it.each([
    ['zoom', {}, /No such tool.*crop/],
    ['crop', {}, /region.*Usage: crop/],
    ['crop', { region: box(500, 0, 100, 100) }, /left must be less than right/],
    ['ocr', { region: box(0, 0, 1200, 100) }, /region\.right.*1000/],
    ['ocr', box(0, 0, 10, 10), /Unrecognized keys/],
    ['ocr', { region: { image: 3 } }, /no image 3/],
    ['bounds', { color: 'red' }, /#rrggbb/],
    ['grid', { region: box(0, 0, 4, 4), rows: 9 }, /too small/],
    ['calculate', { expression: '1 / 0' }, /Cannot calculate/],
    ['python', 'print(1)', /Usage: python/],
  ])('to %s with %j is told why', async (name, args, reason) => {
    expect(await call(name, args)).toEqual({ ok: false, summary: expect.stringMatching(reason) })
  })
})

it('keeps the guide short, since every prompt carries it', () => {
  expect(toolbox.guide.join('\n').length).toBeLessThan(750)
})

it('gives a bounded result, on the image, for any region of a busy figure', async () => {
  const dots = Array.from({ length: 1200 }, (_, i) =>
    rect((i % 50) * 10, Math.floor(i / 50) * 10, 4, 4),
  )
  const image = await draw(dots.join('') + label('Total 48', 100, 120))
  const span = fc.uniqueArray(fc.integer({ min: 0, max: 1000 }), { minLength: 2, maxLength: 2 })
  const names = ['inspect', 'crop', 'ocr', 'measure', 'bounds', 'components', 'profile', 'grid']
  const property = fc.asyncProperty(fc.constantFrom(...names), span, span, async (name, xs, ys) => {
    const region = box(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys))
    const result = toolResultSchema.parse(await toolbox.call(name, { region }, [image]))
    expect(result.summary).not.toMatch(/NaN|undefined/)
    expect(JSON.stringify(result).length).toBeLessThan(10_000)
    for (const { left, top, right, bottom } of (result.marks ?? []).map((mark) => mark.region)) {
      expect([left < right, top < bottom, right <= 500, bottom <= 250]).not.toContain(false)
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 120 })
})

it('reads an image once, and tries again after a fault', async () => {
  const get = vi.fn(store.get).mockRejectedValueOnce(new Fault('gone'))
  const counted = createToolbox({ ...store, get })
  await expect(counted.call('bounds', {}, [bars])).rejects.toEqual(new Fault('gone'))
  const names = ['bounds', 'bounds', 'grid', 'measure']
  const results = await Promise.all(names.map((name) => counted.call(name, {}, [bars])))
  await counted.close()
  expect([results.every(({ ok }) => ok), get.mock.calls.length]).toEqual([true, 2])
})

it("works from another project's node_modules, writes no file and lets the process end", async () => {
  const project = path.join(folder, 'a project')
  const installed = path.join(project, 'node_modules', 'verievol')
  await mkdir(path.join(installed, 'dist'), { recursive: true })
  await writeFile(path.join(installed, 'package.json'), '{"type":"module"}')
  await symlink(
    path.join(packageRoot, 'node_modules'),
    path.join(installed, 'node_modules'),
    'junction',
  )
  for (const file of ['pixel-thread', 'python-sandbox'].map(builtFile)) {
    await cp(file, path.join(installed, 'dist', path.basename(file)))
  }
  const contents = `
    import { folderImageStore } from '../images/store'
    import { createToolbox } from './toolbox'
    const toolbox = createToolbox(folderImageStore(${JSON.stringify(folder)}))
    const { summary } = await toolbox.readText(${JSON.stringify(wholeImage(caption))})
    const outcomes = await toolbox.runProgram('assert n == 48', [{ n: 48 }, { n: 4 }])
    console.log(summary, ...outcomes.map(({ status }) => status))`
  const outfile = path.join(installed, 'dist', 'main.js')
  const stdin = { contents, resolveDir: import.meta.dirname }
  const tsconfig = path.join(packageRoot, 'tsconfig.json')
  await build({ stdin, outfile, tsconfig, bundle: true, packages: 'external', format: 'esm' })

  const printed = await promisify(execFile)(process.execPath, [outfile], { cwd: project })
  expect(printed).toEqual({ stdout: 'Total 48 passed failed\n', stderr: '' })
  expect(await readdir(project)).toEqual(['node_modules'])
})
