import { z } from 'zod'
import type { Tx } from '@/server/db/types'
import { enqueue } from '@/server/jobs/queue'

export const taskKindSchema = z.enum(['evolution', 'rollouts', 'trial'])
export type TaskKind = z.infer<typeof taskKindSchema>

export interface NewTask {
  kind: TaskKind
  seedId: number
  sampleId?: number
  variant?: string
}

export async function addTasks(
  tx: Tx,
  runId: number,
  tasks: readonly NewTask[],
  priority?: number,
): Promise<void> {
  const rows = await tx.task.createManyAndReturn({
    data: tasks.map((task) => ({ ...task, runId })),
    select: { id: true },
  })
  await enqueue(
    tx,
    runId,
    'task',
    rows.map(({ id }) => id),
    priority,
  )
}

export async function failTask(tx: Tx, id: number, reason: string): Promise<void> {
  await tx.task.updateMany({ where: { id, state: 'pending' }, data: { state: 'failed', reason } })
}
