import { InputError } from '@/core/errors'
import type { Db } from '@/server/db/types'

const WINDOW_MS = 15 * 60_000

export class TooManyTries extends InputError {}

export interface Limit {
  key: string
  most: number
}

async function count(db: Db, { key, most }: Limit): Promise<void> {
  const [tries] = await db.$queryRaw<[{ count: number; until: Date }]>`
    INSERT INTO "PasswordTries" AS t VALUES (${key}, 1, ${new Date(Date.now() + WINDOW_MS)})
    ON CONFLICT (key) DO UPDATE SET count = t.count + 1 RETURNING count, until`
  if (tries.count <= most) return
  const minutes = Math.max(1, Math.ceil((tries.until.getTime() - Date.now()) / 60_000))
  throw new TooManyTries(
    `Too many wrong passwords. Try again in ${minutes} min, or ask an admin for a new link.`,
  )
}

/** Counts a try before it is made, so that many at once cannot pass, and takes a good one back. */
export async function withinLimits<T>(db: Db, limits: Limit[], attempt: () => Promise<T>) {
  await db.passwordTries.deleteMany({ where: { until: { lte: new Date() } } })
  for (const limit of limits) await count(db, limit)
  const result = await attempt()
  await db.passwordTries.updateMany({
    where: { key: { in: limits.map(({ key }) => key) } },
    data: { count: { decrement: 1 } },
  })
  return result
}
