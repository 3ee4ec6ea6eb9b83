import type { Reservation, Size } from '@/core/call-size'
import type { Db } from '@/server/db/types'

/**
 * All that a worker has used and holds of a run since it took its share. Totals, not changes, so
 * that saying it again after a lost answer counts nothing twice.
 */
export interface Account {
  calls: number
  promptTokens: number
  completionTokens: number
  cost: number
  inFlight: number
  reserved: Size
  largest: Size
  simulated: boolean
  isBusy: boolean
  /** How many of its calls wait for a slot. */
  waiting: number
}

/** Where the run stands over all its workers, before the calls that were granted. */
export interface Standing {
  /** How many of the calls asked for may start, from the first on. */
  granted: number
  state: string
  maxCalls: number | null
  maxTotalTokens: number | null
  maxCost: number | null
  calls: number
  tokens: number
  cost: number
  inFlight: number
  reservedTokens: number
  reservedCost: number
  largestTokens: number
  largestCost: number
  others: { inFlight: number; isWaiting: boolean; isBusy: boolean }[]
}

const runningTotals = (amounts: number[], sum = 0) => amounts.map((amount) => (sum += amount))

/**
 * Shows life, saves a worker's account, and grants the calls that the run's slots and budgets have
 * room for. One statement, so that a worker that freezes holds no lock. Undefined once the share
 * is gone, and then nothing is saved.
 *
 * A call with none beside it needs room only for the run's largest so far, unless its reservation
 * is a true bound. Guesses are generous, and would pause a run with much of its budget left.
 */
export async function exchange(
  db: Db,
  shareId: string,
  account: Account,
  { asks, slots }: { asks: readonly Reservation[]; slots: number },
): Promise<Standing | undefined> {
  const { calls, promptTokens, completionTokens, cost, inFlight, reserved, largest } = account
  const isBound = asks[0]?.isBound ?? { tokens: false, cost: false }
  const [standing] = await db.$queryRaw<Standing[]>`
    WITH mine AS (SELECT * FROM "Share" WHERE id = ${shareId} FOR NO KEY UPDATE),
    run AS (
      SELECT r.id, r.state, r."maxCalls", r."maxTotalTokens"::float8, r."maxCost",
        r.calls + (${calls}::int - m.calls) AS calls,
        r."promptTokens" + (${promptTokens}::bigint - m."promptTokens") AS prompt,
        r."completionTokens" + (${completionTokens}::bigint - m."completionTokens") AS completion,
        r.cost + (${cost}::float8 - m.cost) AS cost,
        r."inFlight" + (${inFlight}::int - m."inFlight") AS "inFlight",
        r."reservedTokens" - m."reservedTokens" + ${reserved.tokens}::float8 AS "reservedTokens",
        r."reservedCost" - m."reservedCost" + ${reserved.cost}::float8 AS "reservedCost",
        greatest(r."largestTokens", ${largest.tokens}::int) AS "largestTokens",
        greatest(r."largestCost", ${largest.cost}::float8) AS "largestCost"
      FROM "Run" r JOIN mine m ON r.id = m."runId" FOR NO KEY UPDATE OF r
    ),
    granted AS (
      SELECT count(*)::int AS n, coalesce(max(ask.tokens), 0) AS tokens, coalesce(max(ask.cost), 0) AS cost
      FROM run, unnest(
        ${runningTotals(asks.map(({ tokens }) => tokens))}::float8[],
        ${runningTotals(asks.map(({ cost }) => cost))}::float8[]
      ) WITH ORDINALITY ask (tokens, cost, n)
      WHERE state = 'running' AND "inFlight" + n <= ${slots}::int
        AND (calls + n <= "maxCalls") IS NOT FALSE
        AND (prompt + completion + "reservedTokens" + CASE
          WHEN "inFlight" + n = 1 AND NOT ${isBound.tokens}::bool THEN "largestTokens"
          ELSE greatest(ask.tokens, n * "largestTokens") END <= "maxTotalTokens") IS NOT FALSE
        AND (run.cost + "reservedCost" + CASE
          WHEN "inFlight" + n = 1 AND NOT ${isBound.cost}::bool THEN "largestCost"
          ELSE greatest(ask.cost, n * "largestCost") END <= "maxCost") IS NOT FALSE
        -- Under such a budget the first call goes alone, to show whether usage is reported.
        AND ("inFlight" + n = 1 OR "largestTokens" > 0 OR coalesce("maxTotalTokens", "maxCost") IS NULL)
    ),
    saved AS (
      UPDATE "Share" SET "seenAt" = clock_timestamp(), "isBusy" = ${account.isBusy},
        "isWaiting" = ${account.waiting}::int > n,
        calls = ${calls}::int + n, "inFlight" = ${inFlight}::int + n, cost = ${cost}::float8,
        "promptTokens" = ${promptTokens}::bigint, "completionTokens" = ${completionTokens}::bigint,
        "reservedTokens" = ${reserved.tokens}::float8 + granted.tokens,
        "reservedCost" = ${reserved.cost}::float8 + granted.cost
      FROM granted WHERE id = ${shareId}
    )
    UPDATE "Run" r SET calls = run.calls + n, "inFlight" = run."inFlight" + n, cost = run.cost,
      "promptTokens" = prompt, "completionTokens" = completion,
      "reservedTokens" = run."reservedTokens" + granted.tokens,
      "reservedCost" = run."reservedCost" + granted.cost,
      "largestTokens" = run."largestTokens", "largestCost" = run."largestCost",
      simulated = simulated OR ${account.simulated}
    FROM run, granted WHERE r.id = run.id
    RETURNING n AS granted, run.*, (prompt + completion)::float8 AS tokens, (
      SELECT coalesce(json_agg(other), '[]') FROM (
        SELECT "inFlight", "isWaiting", "isBusy" FROM "Share"
        WHERE "runId" = run.id AND id <> ${shareId} AND "seenAt" > now() - interval '5 seconds'
      ) other
    ) AS others`
  return standing
}
