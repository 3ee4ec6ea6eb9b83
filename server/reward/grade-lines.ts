import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import { z } from 'zod'
import { grade, pairSchema, type Grade } from '@/core/answers'
import { isInputError } from '@/core/errors'
import { parseJson, parseRequest } from './request'

const namedSchema = z.object({ id: z.unknown().optional() }).catch({})

export type GradedLine = { id?: unknown } & (Grade | { equivalent: false; error: string })

/** One result for each line that is not blank. A bad line keeps its place, so rows stay aligned. */
export async function* gradeLines(input: Readable): AsyncGenerator<GradedLine> {
  let number = 0
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    number++
    if (!line.trim()) continue
    let id: unknown
    try {
      const row = parseJson(line)
      id = namedSchema.parse(row).id
      yield { id, ...grade(parseRequest(pairSchema, row)) }
    } catch (error) {
      if (!isInputError(error)) throw error
      yield { id, equivalent: false, error: `Line ${number}: ${error.message}` }
    }
  }
}
