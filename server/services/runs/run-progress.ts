import { setTimeout as sleep } from 'node:timers/promises'
import { InputError } from '@/core/errors'
import { runModeSchema, runSettingsSchema, runStateSchema } from '@/core/run-settings'
import type { RunMode, RunSettings, RunState } from '@/core/run-settings'
import { patiently } from '@/server/db/outage'
import { isCarried } from '@/server/jobs/share'
import type { Workbench } from '@/server/workbench'
import { countVerdicts, findDataset, type VerdictCounts } from '../datasets'
import type { TaskKind } from './tasks'

export interface RunProgress {
  id: number
  dataset: string
  mode: RunMode
  state: RunState
  /** Why it is paused. */
  reason: string | null
  /** Whether a live worker has it. A run can be `running` and still wait for one. */
  carried: boolean
  settings: RunSettings
  simulated: boolean
  calls: number
  maxCalls: number | null
  maxTotalTokens: number | null
  maxCost: number | null
  promptTokens: number
  completionTokens: number
  /** In US dollars, of the calls whose price is known. */
  cost: number
  /** Its work other than verifying: seeds or samples to evolve, samples to roll out, trials. */
  tasks: Record<TaskKind, { done: number; failed: number; pending: number }>
  /** Its samples, by verdict. */
  samples: VerdictCounts
  /** The commonest causes, among seeds and samples. */
  failures: { reason: string; count: number }[]
  createdAt: string
  endedAt: string | null
}

const CAUSES = 5

export async function runProgress({ db }: Workbench, id: number): Promise<RunProgress> {
  const run = await db.run.findUnique({ where: { id }, include: { dataset: true } })
  if (!run) throw new InputError(`There is no run ${id}.`)
  const where = { runId: id }
  const [verdicts, states, failures] = await Promise.all([
    db.attempt.groupBy({ where, by: ['verdict'], _count: true }),
    db.task.groupBy({ where, by: ['kind', 'state'], _count: true }),
    db.$queryRaw<RunProgress['failures']>`
      SELECT reason, count(*)::int AS count FROM (
        SELECT reason FROM "Attempt" WHERE "runId" = ${id} AND verdict = 'failed'
        UNION ALL SELECT reason FROM "Task" WHERE "runId" = ${id} AND state = 'failed'
      ) failed GROUP BY reason ORDER BY count DESC, reason LIMIT ${CAUSES}`,
  ])
  const tasks = (kind: TaskKind) => {
    const count = (state: string) =>
      states.find((g) => g.kind === kind && g.state === state)?._count ?? 0
    return { done: count('done'), failed: count('failed'), pending: count('pending') }
  }
  return {
    id,
    dataset: run.dataset.name,
    mode: runModeSchema.parse(run.mode),
    state: runStateSchema.parse(run.state),
    reason: run.reason,
    carried: await isCarried(db, id),
    settings: runSettingsSchema.parse(run.settings),
    simulated: run.simulated,
    calls: run.calls,
    maxCalls: run.maxCalls,
    maxTotalTokens: run.maxTotalTokens === null ? null : Number(run.maxTotalTokens),
    maxCost: run.maxCost,
    promptTokens: Number(run.promptTokens),
    completionTokens: Number(run.completionTokens),
    cost: run.cost,
    tasks: { evolution: tasks('evolution'), rollouts: tasks('rollouts'), trial: tasks('trial') },
    samples: countVerdicts(verdicts),
    failures,
    createdAt: run.createdAt.toISOString(),
    endedAt: run.endedAt?.toISOString() ?? null,
  }
}

/** The newest runs, and every older one that is unfinished. */
export async function listRuns(
  wb: Workbench,
  dataset: string,
  newest = 50,
): Promise<RunProgress[]> {
  const datasetId = (await findDataset(wb.db, dataset)).id
  const runs = await wb.db.run.findMany({
    where: { datasetId },
    select: { id: true, endedAt: true },
    orderBy: { id: 'desc' },
  })
  const shown = runs.filter(({ endedAt }, index) => index < newest || endedAt === null)
  return Promise.all(shown.map(({ id }) => runProgress(wb, id)))
}

const FOLLOW_MS = 300
/** A count that waited out an outage says nothing of the next one's cost. */
const SLOWEST_MS = 5000

/** Waits until a run stops running, or the signal aborts, and returns where it then stands. */
export async function followRun(
  wb: Workbench,
  id: number,
  signal: AbortSignal,
  onProgress?: (progress: RunProgress) => void,
): Promise<RunProgress> {
  for (;;) {
    const started = performance.now()
    const progress = await patiently(wb.db, () => runProgress(wb, id), signal)
    onProgress?.(progress)
    if (progress.state !== 'running' || signal.aborted) return progress
    // Counting a large run is slow, and must not crowd out its work.
    const wait = Math.min(Math.max(FOLLOW_MS, 10 * (performance.now() - started)), SLOWEST_MS)
    await sleep(wait, null, { signal }).catch(() => {})
  }
}
