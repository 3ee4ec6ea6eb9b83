import { setTimeout } from 'node:timers/promises'
import type { Workbench } from '@/server/workbench'

const PATIENCE_MS = 10_000

export async function databaseAnswers({ pool }: Workbench): Promise<boolean> {
  const answered = pool.query('SELECT 1').then(Boolean, () => false)
  return Promise.race([answered, setTimeout(PATIENCE_MS, false, { ref: false })])
}
