import { z } from 'zod'
import { converse } from '@/core/protocol/converse'
import { shortText } from '@/core/protocol/fields'
import { text, type Part } from '@/core/trace/model'
import type { Region } from '@/core/trace/region'
import type { Scope } from '@/core/trace/scope'

export const READER_PROMPT = `You are a reader. Each numbered crop comes with a note on what to read or count in it. Report what that crop itself shows, as one number, one printed expression or a word or two. Use null if the crop does not show it, or shows several things that it could mean; never guess, and never borrow from another crop.
Reply with one JSON object that has one reading for each crop, in order:
{"readings": [{"crop": 1, "value": string or null}]}`

export interface CropToRead {
  what: string
  /** Only so that it can be kept out of `what`. */
  claimed: string
  region: Region
}

/** Solvers are told to keep the value out of their note, and do not always. */
export function withoutClaim({ what, claimed }: Omit<CropToRead, 'region'>): string {
  const literal = claimed.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
  // Blanking one of "rises or falls" would point at it.
  const unlessOffered = `(?<!\\bor )${literal}(?!(?:, \\w+)*,? or\\b)`
  return what.replace(new RegExp(`(?<![A-Za-z\\d])${unlessOffered}(?![A-Za-z\\d])`, 'gi'), '…')
}

/** One call for all the crops. Null when the reader gives no usable reply. */
export async function readCrops(
  scope: Scope,
  crops: readonly CropToRead[],
): Promise<(string | null)[] | null> {
  if (crops.length === 0) return []
  const reply = await converse(scope, {
    role: 'reader',
    temperature: 0,
    system: READER_PROMPT,
    user: crops.flatMap((crop, index): Part[] => [
      text(`Crop ${index + 1}: ${withoutClaim(crop)}`),
      { type: 'crop', region: crop.region },
    ]),
    schema: z.object({
      readings: z
        .array(z.object({ crop: z.int(), value: shortText.nullable() }))
        .refine(
          (all) => all.length === crops.length && all.every(({ crop }, i) => crop === i + 1),
          `needs crops 1 to ${crops.length}, in order`,
        ),
    }),
  })
  return reply.ok ? reply.value.readings.map(({ value }) => value) : null
}
