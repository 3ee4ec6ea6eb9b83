import { z } from 'zod'
import { InputError } from '@/core/errors'
import { toScaledBox } from '@/core/trace/region'
import { areaOf } from './pixels/raster'
import { BOX_ORDER, formatBox, formatShare, formatSize, regionOf } from './positions'
import { formatColor, inkArgs, regionArgs } from './region-args'
import { defineTool } from './tool'

const NO_INK = 'The region holds no such ink.'
const gridSide = z.int().min(1).max(20)
const rounded = (share: number) => Math.round(share * 1000) / 1000

export const measure = defineTool({
  name: 'measure',
  usage: '{region?}: main colors, share of ink (non-background)',
  args: regionArgs,
  async run(args, { images, pixels }) {
    const region = regionOf(args.region, images)
    const { result } = await pixels.probe('colors', region, {})
    const background = formatColor(result.background)
    const colors = result.swatches
      .filter(({ share }) => share >= 0.005)
      .map(({ color, share }) => ({ color: formatColor(color), share: rounded(share) }))
    const listed = colors.map(({ color, share }) => `${color} ${formatShare(share)}`).join(', ')
    return {
      ok: true,
      summary: `${formatSize(region)}, ${formatShare(result.ink)} ink on ${background}. Colors: ${listed}.`,
      data: { ink: rounded(result.ink), background, colors },
      region,
    }
  },
})

export const bounds = defineTool({
  name: 'bounds',
  usage: '{region?,color?:"#rrggbb"}: tight box round the ink, or that color',
  args: inkArgs,
  async run({ color, ...args }, { images, pixels }) {
    const region = regionOf(args.region, images)
    const { result, place } = await pixels.probe('bounds', region, { color })
    if (!result) return { ok: true, summary: NO_INK, region, marks: [] }
    const found = place(result.box)
    const where = `${BOX_ORDER} = ${formatBox(found, images)}`
    return {
      ok: true,
      summary: `Ink spans ${where}, ${formatSize(found)}, and fills ${formatShare(result.ink)} of that.`,
      data: { ink: rounded(result.ink) },
      region,
      marks: [{ region: found, label: 'bounds' }],
    }
  },
})

export const components = defineTool({
  name: 'components',
  usage: '{region?,color?}: count and box separate shapes',
  args: inkArgs,
  async run({ color, ...args }, { images, pixels }) {
    const region = regionOf(args.region, images)
    const { result, place } = await pixels.probe('components', region, { color })
    const { count, found } = result
    const shapes = found.map(({ box, ink }) => {
      const region = place(box)
      return { region, area: Math.round(areaOf(region) * ink) }
    })
    const listed = shapes.map(({ region, area }) => `${formatBox(region, images)} ${area}`)
    const which = count > found.length ? `The ${found.length} largest` : 'Largest first'
    const counted = `Shapes: ${count} (those that touch count as one, and letters count too).`
    return {
      ok: true,
      summary: count
        ? `${counted} ${which}, ${BOX_ORDER} and pixels: ${listed.join('; ')}`
        : NO_INK,
      data: { count, areas: shapes.map(({ area }) => area) },
      region,
      marks: shapes.map(({ region }, index) => ({ region, label: `${index + 1}` })),
    }
  },
})

export const profile = defineTool({
  name: 'profile',
  usage: '{region?,color?,axis:"x"|"y"}: bands of ink along an axis (bars, lines)',
  args: inkArgs.extend({ axis: z.enum(['x', 'y']).default('x') }),
  async run({ color, axis, ...args }, { images, pixels }) {
    const region = regionOf(args.region, images)
    const { result, place } = await pixels.probe('profile', region, { color, axis })
    const { count, found } = result
    const marks = found.map(({ box, ink }) => ({ region: place(box), label: formatShare(ink) }))
    const listed = marks.map(({ region, label }) => {
      const { left, top, right, bottom } = toScaledBox(region, images)
      return axis === 'x' ? `${left}-${right} ${label}` : `${top}-${bottom} ${label}`
    })
    const which = count > found.length ? `the ${found.length} fullest` : 'each'
    const side = axis === 'x' ? 'height' : 'width'
    return {
      ok: true,
      summary: count
        ? `Bands along ${axis}: ${count}. For ${which}, its span and the share of the region's ${side} that it fills: ${listed.join('; ')}`
        : `No band of ink stands out along ${axis}.`,
      data: { axis, count, shares: found.map(({ ink }) => rounded(ink)) },
      region,
      marks,
    }
  },
})

export const grid = defineTool({
  name: 'grid',
  usage: '{region?,color?,rows,columns}: % ink in each cell',
  args: inkArgs.extend({ rows: gridSide.default(3), columns: gridSide.default(3) }),
  async run({ color, rows, columns, ...args }, { images, pixels }) {
    const region = regionOf(args.region, images)
    const { result, place } = await pixels.probe('grid', region, { color, rows, columns })
    if (!result) throw new InputError(`The region is too small for ${rows}×${columns} cells.`)
    const percents = result.map((row) => row.map(({ ink }) => Math.round(ink * 100)))
    const fullest = result
      .flat()
      .filter(({ ink }) => ink > 0)
      .sort((a, b) => b.ink - a.ink)
      .slice(0, 40)
    return {
      ok: true,
      summary: `% ink in each cell, top row first:\n${percents.map((row) => row.join(' ')).join('\n')}`,
      data: { percents },
      region,
      marks: fullest.map(({ box, ink }) => ({ region: place(box), label: formatShare(ink) })),
    }
  },
})
