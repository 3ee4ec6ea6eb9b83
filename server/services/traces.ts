import { constants, deflateSync, inflateSync } from 'node:zlib'
import { TRACE_VERSION, traceSchema, type Trace, type TraceEvent } from '@/core/trace/events'

export function packTrace(events: readonly TraceEvent[]): Uint8Array<ArrayBuffer> {
  const trace: Trace = { version: TRACE_VERSION, events: [...events] }
  const json = JSON.stringify(trace)
  // Clearing a window larger than the text takes longer than compressing it.
  const windowBits = Math.min(15, Math.max(10, Math.floor(Math.log2(json.length))))
  const options = { level: constants.Z_BEST_SPEED, windowBits, memLevel: windowBits - 7 }
  return new Uint8Array(deflateSync(json, { ...options, chunkSize: 4096 }))
}

/** An attempt that has not started has no trace, which reads as no events. */
export const unpackTrace = (body: Uint8Array | null | undefined): TraceEvent[] =>
  body ? traceSchema.parse(JSON.parse(inflateSync(body).toString())).events : []
