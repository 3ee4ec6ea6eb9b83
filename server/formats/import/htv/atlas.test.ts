import sharp from 'sharp'
import { expect, it } from 'vitest'
import { normalise } from '@/server/images/normalise'
import { toolStep } from '@/test/source-files'
import { createAtlas } from './atlas'

const [A, B] = ['a'.repeat(64), 'b'.repeat(64)]
const original = (hash: string) => ({ image: { hash, width: 400, height: 300 }, orientation: 1 })
const region = (image: string, left: number, top: number, right: number, bottom: number) => ({
  image,
  left,
  top,
  right,
  bottom,
})
const cropStep = (image_path: string, bbox: number[], file: string) =>
  toolStep('crop_image', { image_path, bbox }, { bbox }, { artifacts: [file] })
const cite = (bbox: number[] | null, artifact_path?: string) => ({
  source: 'figure',
  content: '',
  bbox,
  artifact_path,
})

it('follows a crop of an enlarged crop of a crop back to the original', () => {
  const atlas = createAtlas(new Map([['in/a.png', original(A)]]))
  atlas.placeStep(cropStep('in/a.png', [100, 50, 300, 250], 'out/1.png'))
  // OCR reports its box as it was asked for, past the edge.
  const data = { bbox: [100, 20, 999, 120], resize_factor: 2 }
  const ocr = atlas.placeStep(
    toolStep('ocr_image', { image_path: './out/1.png' }, data, { artifacts: ['out/2.png'] }),
  )
  expect(ocr.result).toEqual({ region: region(A, 200, 70, 300, 170), showsCrop: true })
  const inner = atlas.placeStep(cropStep('/home/x/out/2.png', [20, 40, 100, 200], 'out/3.png'))
  expect(inner.result.region).toEqual(region(A, 210, 90, 250, 170))
  expect(atlas.placeCitation(cite([0, 0, 5, 5], 'out/3.png'), [])).toEqual(inner.result.region)
  expect(atlas.placeCitation(cite([20, 40, 100, 200]), [inner.look])).toEqual(inner.result.region)
})

it('counts components and peaks from their region, and grid cells from their file', () => {
  const atlas = createAtlas(new Map([['a.png', original(A)]]))
  atlas.placeStep(cropStep('a.png', [100, 50, 300, 250], 'crop.png'))
  const marks = (data) =>
    atlas
      .placeStep(
        toolStep('probe', { image_path: 'crop.png' }, { bbox: [10, 20, 110, 120], ...data }),
      )
      .result.marks.map((mark) => mark.region)
  expect(marks({ components: [{ bbox: [1, 2, 11, 12] }] })).toEqual([region(A, 111, 72, 121, 82)])
  expect(marks({ axis: 'y', peaks: [{ index: 5 }] })).toEqual([region(A, 110, 75, 210, 76)])
  expect(marks({ axis: 'x', peaks: [{ index: 5 }] })).toEqual([region(A, 115, 70, 116, 170)])
  expect(marks({ darkest_cells: [{ bbox: [10, 20, 60, 70] }] })).toEqual([
    region(A, 110, 70, 160, 120),
  ])
})

it('places a cited box only where its image and scale are certain', () => {
  const one = createAtlas(new Map([['a.png', original(A)]]))
  expect(one.placeCitation(cite([10, 10, 404, 50]), [])).toEqual(region(A, 10, 10, 400, 50))
  for (const bbox of [
    [100, 100, 900, 800],
    [50, 50, 10, 10],
    [1, 2, 3],
  ])
    expect(one.placeCitation(cite(bbox), [])).toBeNull()

  const two = createAtlas(
    new Map([
      ['a.png', original(A)],
      ['b.png', original(B)],
    ]),
  )
  const { look } = two.placeStep(cropStep('b.png', [10, 10, 50, 50], 'crop.png'))
  expect(two.placeCitation(cite([10, 10, 50, 50]), [look])).toEqual(region(B, 10, 10, 50, 50))
  expect(two.placeCitation(cite([10, 10, 50, 50]), [])).toBeNull()
  const oneMissing = createAtlas(
    new Map([
      ['a.png', original(A)],
      ['b.png', null],
    ]),
  )
  expect(oneMissing.placeCitation(cite([10, 10, 50, 50]), [])).toBeNull()
})

it.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'turns a box with an image of EXIF orientation %i',
  async (orientation) => {
    const black = { create: { width: 20, height: 10, channels: 3, background: 'black' } }
    const file = await sharp({
      create: { width: 90, height: 60, channels: 3, background: 'white' },
    })
      .composite([{ input: black, left: 5, top: 15 }])
      .withMetadata({ orientation })
      .png()
      .toBuffer()
    const { bytes, width, height } = await normalise(file)
    const atlas = createAtlas(
      new Map([['a.png', { image: { hash: A, width, height }, orientation }]]),
    )
    const { left, top, right, bottom } = atlas.placeStep(
      cropStep('a.png', [5, 15, 25, 25], 'c.png'),
    ).result.region
    const pixels = await sharp(bytes)
      .extract({ left, top, width: right - left, height: bottom - top })
      .greyscale()
      .raw()
      .toBuffer()
    expect([...pixels]).toEqual(Array(200).fill(0))
  },
)
