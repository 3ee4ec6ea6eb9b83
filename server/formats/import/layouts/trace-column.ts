import type { ImportRecord, SeedRecord } from '../../records'
import { recordOfTrace } from '../htv/record'
import { isObject, unquoteJson } from '../json'
import type { RowImages } from './row-images'

/**
 * A row that carries the released verifier's trace in a column, as its seed and that attempt.
 * A trace of another question or of other images stays a column like any other.
 */
export async function withTrace(seed: SeedRecord, { found }: RowImages): Promise<ImportRecord> {
  for (const [column, cell] of Object.entries(seed.extra)) {
    const trace =
      typeof cell === 'string' && cell.includes('solver_primary') ? unquoteJson(cell) : cell
    if (!isObject(trace) || !('solver_primary' in trace && 'selection' in trace)) continue
    const { sourceId, question, choices } = seed
    const images = found.map((_, index) => `${index}`)
    const own = isObject(trace.task) ? trace.task : {}
    const task = { question, choices, images, ...own, sample_id: sourceId }
    if (!Array.isArray(task.images) || task.images.length !== found.length) continue

    const traced = await recordOfTrace({ ...trace, task }, { find: async () => [...found] })
    const asked = ({ question, choices, images }: SeedRecord) =>
      JSON.stringify([question.replace('<image>', '').trim(), choices, images])
    if (asked(traced.seed) !== asked(seed)) continue
    const { [column]: _, ...extra } = seed.extra
    return { seed: { ...seed, extra }, sample: traced.sample }
  }
  return { seed }
}
