import sharp from 'sharp'
import { afterAll, describe, expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { wholeImage } from '@/core/trace/region'
import { drawingStore, label, rect } from '@/test/drawn-images'
import { createToolbox } from '../toolbox'

const { store, draw, remove } = await drawingStore()
const toolbox = createToolbox(store)
afterAll(() => toolbox.close().then(remove))

const AROUND = { left: 190, top: 90, right: 270, bottom: 130 }
const at = (text, size?, fill?) => label(text, 200, 120, size, fill)
const line = (from, to, stroke = 'black') =>
  `<path d="M${from} L${to}" stroke="${stroke}" stroke-width="1.5"/>`
const labelsOf = ({ marks }) => marks.map((mark) => mark.label)

async function read(body, box = AROUND) {
  return labelsOf(await toolbox.readText({ image: (await draw(body)).hash, ...box }))
}

describe('a cited label', () => {
  it.each(['7', '42', '37.5', '-17', '64°', '28%', '$4.25', 'March'])('reads %s', async (text) => {
    expect(await read(at(text))).toEqual([text])
  })

  it.each([
    ['in small type', at('350', 11)],
    ['in white on a bar', rect(185, 60, 70, 150, '#3465a4') + at('350', 18, 'white')],
    ['over a grid line', line('0,113', '500,113', '#bbb') + at('350')],
    [
      'beside an axis and its tick',
      line('244,0', '244,250') + line('238,113', '244,113') + at('350'),
    ],
    ['in a table cell', line('194,0', '194,250') + line('0,125', '500,125') + at('350')],
  ])('reads one %s', async (_, body) => {
    expect(await read(body)).toEqual(['350'])
  })

  it('reads a minus sign that a grid line touches', async () => {
    expect(await read(line('202,0', '202,250', '#b0b0b0') + at('−6'))).toEqual(['-6'])
  })

  it('reads all of a number that the region cuts, and none of its neighbour', async () => {
    const body = at('1250') + label('88', 270, 120)
    expect(await read(body, { ...AROUND, left: 212, right: 274 })).toEqual(['1250'])
  })

  it('marks the word in the pixels of the stored image, however large', async () => {
    const image = await draw(label('2048', 4000, 3000, 100), 5000, 4000)
    const { marks } = await toolbox.readText(wholeImage(image))
    const near = (pixel) => expect.toSatisfy((value) => Math.abs(value - pixel) < 20)
    const box = { left: near(4005), top: near(2927), right: near(4245), bottom: near(3000) }
    expect(marks).toEqual([{ label: '2048', region: { image: image.hash, ...box } }])
  })
})

describe('silence rather than a false reading', () => {
  it.each([
    ['a blank region', ''],
    ['a power', at('5') + label('2', 212, 113, 11)],
    ['a digit that a line runs through', at('12') + line('170,220', '240,10')],
    ['a minus that touches a border', at('−17') + line('202,0', '202,250')],
    ['ticks', rect(200, 100, 2, 14) + rect(212, 100, 2, 14)],
    ['a dot', '<circle cx="220" cy="110" r="4"/>'],
  ])('on %s', async (_, body) => {
    expect(await read(body)).toEqual([])
  })

  it.each(['113°', '116°', '1100', '16 mm'])('on the ones of %s', async (text) => {
    for (const size of [15, 17]) {
      const numbers = (await read(at(text, size))).join('').match(/\d+/g) ?? []
      expect([[], text.match(/\d+/g)]).toContainEqual(numbers)
    }
  })

  it('on noise', async () => {
    const random = seededRandom('noise')
    const noise = Uint8Array.from({ length: 600 * 600 }, () => random.int(0, 255))
    const png = sharp(noise, { raw: { width: 600, height: 600, channels: 1 } }).png()
    const image = await store.put(await png.toBuffer())
    expect(labelsOf(await toolbox.readText(wholeImage(image)))).toEqual([])
  })

  it('on one pixel in a corner', async () => {
    expect(await read(at('5'), { left: 499, top: 249, right: 500, bottom: 250 })).toEqual([])
  })
})

it('reads a crowded region in order, up to a limit, and says when it left some', async () => {
  const numbers = Array.from({ length: 30 }, (_, index) => `${230 + index}`)
  const cells = numbers.map((text, i) =>
    label(text, 30 + (i % 6) * 75, 40 + Math.floor(i / 6) * 45),
  )
  const image = await draw(cells.join(''))
  const cited = await toolbox.readText(wholeImage(image))
  expect([cited.marks.length, cited.data.complete]).toEqual([16, false])
  expect(labelsOf(await toolbox.call('ocr', {}, [image]))).toEqual(numbers)
})
