import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import { z } from 'zod'
import { grade, pairSchema, type Grade } from '@/core/answers'
import { isInputError } from '@/core/errors'
import { parseJson, parseRequest } from './request'

const lineSchema = pairSchema.extend({ id: z.unknown().optional() })

export type GradedLine = ({ id?: unknown } & Grade) | { equivalent: false; error: string }

/** One result for each line that is not blank. A bad line keeps its place, so rows stay aligned. */
export async function* gradeLines(input: Readable): AsyncGenerator<GradedLine> {
  let number = 0
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    number++
    if (!line.trim()) continue
    try {
      const pair = parseRequest(lineSchema, parseJson(line))
      yield { id: pair.id, ...grade(pair) }
    } catch (error) {
      if (!isInputError(error)) throw error
      yield { equivalent: false, error: `Line ${number}: ${error.message}` }
    }
  }
}
