import { configurationSchema, reportOn, trialResultSchema } from '@/core/calibration/report'
import type { Configuration, ConfigurationReport } from '@/core/calibration/report'
import type { Workbench } from '@/server/workbench'

export interface Calibration {
  /** The seeds that all four configurations have finished, which alone are compared. */
  seeds: number
  configurations: ConfigurationReport[]
  /** Some of the full configuration's, to read: the known answer may be the wrong one. */
  wrongAccepts: {
    seedId: number
    sourceId: string
    question: string
    known: string
    answer: string
  }[]
}

const SHOWN = 50

export async function calibrationOf({ db }: Workbench, runId: number): Promise<Calibration> {
  const rows = await db.task.findMany({
    where: { runId, kind: 'trial', state: 'done' },
    select: { seedId: true, variant: true, result: true },
    orderBy: { id: 'asc' },
  })
  const finished = new Map<number, number>()
  for (const { seedId } of rows) finished.set(seedId, (finished.get(seedId) ?? 0) + 1)
  const trialsOf = (configuration: Configuration) =>
    rows
      .filter(
        ({ seedId, variant }) =>
          variant === configuration && finished.get(seedId) === configurationSchema.options.length,
      )
      .map(({ seedId, result }) => ({ seedId, ...trialResultSchema.parse(result) }))

  const full = trialsOf('full')
  const wrong = full.filter(({ accepted, right }) => accepted && !right).slice(0, SHOWN)
  const seeds = await db.seed.findMany({
    where: { id: { in: wrong.map(({ seedId }) => seedId) } },
    select: { id: true, sourceId: true, question: true, answer: true },
  })
  return {
    seeds: full.length,
    configurations: configurationSchema.options.map((name) => reportOn(name, trialsOf(name))),
    wrongAccepts: seeds.map(({ id, answer: known, ...seed }) => ({
      seedId: id,
      ...seed,
      known: known ?? '',
      answer: wrong.find(({ seedId }) => seedId === id)?.answer ?? '',
    })),
  }
}
