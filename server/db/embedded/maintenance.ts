import { setTimeout as sleep } from 'node:timers/promises'
// PGlite has no background processes, so this does the work of autovacuum and the checkpointer.
import type { Gateway } from './gateway'

// The counters are lost in a crash, so a table that has outgrown its statistics also counts.
const choresSql = `
  SELECT CASE WHEN n_dead_tup + n_ins_since_vacuum > 1000 + 0.2 * reltuples
                OR age(relfrozenxid) > 200000000
              THEN 'VACUUM ANALYZE ' ELSE 'ANALYZE ' END || relid::regclass
  FROM pg_stat_all_tables JOIN pg_class ON pg_class.oid = relid
  WHERE relkind = 'r' AND pg_class.relname <> 'pg_statistic' AND (
    n_mod_since_analyze > 500 + 0.2 * reltuples
    OR n_dead_tup > 1000 + 0.2 * reltuples
    OR age(relfrozenxid) > 200000000
    OR pg_relation_size(relid) / 8192 > 20 + 1.5 * relpages)
  UNION ALL
  SELECT 'CHECKPOINT' FROM pg_control_checkpoint()
  WHERE pg_current_wal_insert_lsn() - redo_lsn >
    CASE WHEN checkpoint_time < now() - interval '5 minutes' THEN 8192 ELSE 64 * 2 ^ 20 END`

/** Does what is due, a chore to a turn so that clients get in between. Gives the time spent. */
export async function maintain(gateway: Gateway): Promise<number> {
  let spentMs = 0
  const run = (sql: string) =>
    gateway.inTurn((query) => {
      const start = performance.now()
      try {
        return query(sql)
      } catch (error) {
        // As with a full disk: reads must go on, and the next round tries again.
        console.error(String(error))
        spentMs += 10_000
        return []
      } finally {
        spentMs += performance.now() - start
      }
    })
  await run('SELECT pg_stat_force_next_flush()')
  for (const chore of (await run(choresSql)).flat()) await run(chore)
  return spentMs
}

/**
 * Rests five times as long as it worked, so that a long import keeps most of the engine.
 * @param between runs after each round, and so meets no checkpoint
 */
export async function keepMaintained(gateway: Gateway, between: () => Promise<void>) {
  for (let spentMs = 0; ;) {
    await sleep(Math.max(2000, 5 * spentMs))
    spentMs = await maintain(gateway)
    await between()
  }
}
