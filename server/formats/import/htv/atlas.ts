import { posix } from 'node:path'
import type { Region } from '@/core/trace/region'
import type { ToolResult } from '@/core/trace/tool'
import type { Json, JsonObject } from '../../records'
import { isObject } from '../json'
import { asBox, crop, originalFrame, regionOf, shift, wholeOf } from './frames'
import type { Box, Frame, Original } from './frames'
import type { Citation, ToolStep } from './schema'

/** A box that a tool was asked for, and the part of an image that it turned out to be. */
export interface Look {
  box: Box
  frame: Frame
}

/** Places one trace's boxes on its original images. Steps must be given in the order that they ran. */
export interface Atlas {
  placeStep(step: ToolStep): {
    result: Pick<ToolResult, 'region' | 'marks' | 'showsCrop'>
    look?: Look
  }
  /** `looks` are those of the solver that cites it. Null unless the place is certain. */
  placeCitation(citation: Citation, looks: readonly Look[]): Region | null
}

/** A noisy image has thousands of components. They come largest first, and all stay in `data`. */
const MAX_MARKS = 100
/** Models overshoot an edge a little. A box far outside is on some other scale. */
const OVERSHOOT = 1.05

const tidy = (file: string) => posix.normalize(file.replaceAll('\\', '/'))

const objectsIn = (value: Json | undefined) =>
  Array.isArray(value) ? value.slice(0, MAX_MARKS).filter(isObject) : []

/** What a tool found, in the pixels of the file that it opened. */
function findings(data: JsonObject, area: Box): { box: Box | null; label: string }[] {
  const inArea = (box: Box | null) => box && shift(box, area)
  const line = (at: number): Box =>
    data.axis === 'y' ? [0, at, area[2] - area[0], at + 1] : [at, 0, at + 1, area[3] - area[1]]
  return [
    ...objectsIn(data.components).map((component) => ({
      box: inArea(asBox(component.bbox)),
      label: `${Number(component.area)} px`,
    })),
    ...objectsIn(data.peaks).map((peak) => ({
      box: inArea(asBox(line(Number(peak.index)))),
      label: `${Number(peak.dark_pixels)} dark px`,
    })),
    ...objectsIn(data.darkest_cells).map((cell) => ({
      box: asBox(cell.bbox),
      label: `${Math.round(Number(cell.dark_ratio) * 100)}% dark`,
    })),
    { box: asBox(data.foreground_bbox_in_image), label: 'foreground' },
  ]
}

/** `originals` has each image of the task under the name that the task gives it, null if missing. */
export function createAtlas(originals: ReadonlyMap<string, Original | null>): Atlas {
  const tops = [...originals].map(
    ([name, original]) => [tidy(name), original && originalFrame(original)] as const,
  )
  const frames = new Map(tops)

  /** Models also name a file by the end of its path, or by its absolute path. */
  function frameOf(file: Json | undefined): Frame | null {
    if (typeof file !== 'string' || !file) return null
    const name = tidy(file)
    if (frames.has(name)) return frames.get(name) ?? null
    const alike = [...frames].filter(
      ([known]) => known.endsWith(`/${name}`) || name.endsWith(`/${known}`),
    )
    return alike.length === 1 ? (alike[0]?.[1] ?? null) : null
  }

  function regionAt(frame: Frame, box: Box | null): Region | null {
    const part = box && crop(frame, box)
    return part && regionOf(part)
  }

  return {
    placeStep({ arguments: args, tool_result: { ok, data, artifacts } }) {
      const opened = ok && isObject(args) ? frameOf(args.image_path) : null
      if (!opened) return { result: {} }
      const area = asBox(data.bbox) ?? wholeOf(opened)
      const frame = crop(
        opened,
        area,
        typeof data.resize_factor === 'number' ? data.resize_factor : 1,
      )
      if (!frame) return { result: {} }
      for (const artifact of artifacts) frames.set(tidy(artifact), frame)

      const marks = findings(data, area).flatMap(({ box, label }) => {
        const region = regionAt(opened, box)
        return region ? { region, label } : []
      })
      return {
        result: {
          region: regionOf(frame),
          ...(marks.length > 0 && { marks }),
          ...(artifacts.length > 0 && { showsCrop: true }),
        },
        look: { box: (isObject(args) && asBox(args.bbox)) || area, frame },
      }
    },

    placeCitation({ source, bbox, artifact_path }, looks) {
      const box = asBox(bbox)
      const named = frameOf(artifact_path) ?? frameOf(source)
      const isOriginal = tops.some(([, frame]) => frame === named)
      // A box beside a crop may be in either one's pixels. The crop holds it in both cases.
      if (named && !isOriginal) return regionOf(named)
      if (!box) return null
      const fits = (frame: Frame) =>
        box[2] <= frame.width * OVERSHOOT && box[3] <= frame.height * OVERSHOOT
      if (named) return fits(named) ? regionAt(named, box) : null

      const same = looks.filter((look) => look.box.join() === box.join())
      const places = new Set(same.map(({ frame }) => JSON.stringify(regionOf(frame))))
      if (same[0]) return places.size === 1 ? regionOf(same[0].frame) : null

      const [only, ...others] = tops.filter(([, frame]) => !frame || fits(frame))
      return only?.[1] && others.length === 0 ? regionAt(only[1], box) : null
    },
  }
}
