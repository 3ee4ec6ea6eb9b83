import { constants, deflateSync, inflateSync } from 'node:zlib'
import { TRACE_VERSION, traceSchema, type Trace, type TraceEvent } from '@/core/trace/events'

export function packTrace(events: readonly TraceEvent[]): Uint8Array<ArrayBuffer> {
  const trace: Trace = { version: TRACE_VERSION, events: [...events] }
  return new Uint8Array(deflateSync(JSON.stringify(trace), { level: constants.Z_BEST_SPEED }))
}

/** An attempt that has not started has no trace, which reads as no events. */
export const unpackTrace = (body: Uint8Array | null | undefined): TraceEvent[] =>
  body ? traceSchema.parse(JSON.parse(inflateSync(body).toString())).events : []
