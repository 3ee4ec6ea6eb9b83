import type { Contract } from '@/core/answers'
import { summariseAttempt } from '@/core/attempt'
import { digestOf } from '@/core/audit/digest'
import { EVOLUTION } from '@/core/evolve/evolve-seed'
import { isVerdict } from '@/core/review/review'
import { isUnder, type TraceEvent } from '@/core/trace/events'
import type { Tx } from '@/server/db/types'
import { enqueue } from '@/server/jobs/queue'
import { lockSamples, settleSamples } from './settle'
import { packTrace } from './traces'

/** What a new verification of a question starts from: how the question came to be. */
export const evolutionEvents = (events: readonly TraceEvent[]): TraceEvent[] =>
  events.filter(({ path }) => isUnder(path, EVOLUTION))

export interface NewAttempt {
  sampleId: number
  contract: Contract
  /** The question's evolution, if it had one, and any steps that a re-run is to copy. */
  events: readonly TraceEvent[]
  /** False for a question that the question gate stopped: it is kept, and not verified. */
  verify: boolean
}

/** Adds an attempt to each sample, and queues those that are to be verified. */
export async function addAttempts(
  tx: Tx,
  runId: number,
  attempts: readonly NewAttempt[],
): Promise<void> {
  const rows = await tx.attempt.createManyAndReturn({
    data: attempts.map(({ sampleId, contract, events, verify }) => {
      const summary = summariseAttempt(events, contract)
      return {
        sampleId,
        runId,
        origin: 'native',
        ...summary,
        ...(verify ? { verdict: 'pending' } : { digest: digestOf(summary, events, contract) }),
      }
    }),
    select: { id: true, sampleId: true, verdict: true },
  })
  const idOf = new Map(rows.map(({ id, sampleId }) => [sampleId, id]))
  await tx.trace.createMany({
    data: attempts
      .filter(({ events }) => events.length > 0)
      .map(({ sampleId, events }) => ({ attemptId: idOf.get(sampleId)!, body: packTrace(events) })),
  })
  await settleSamples(tx, [...idOf.keys()])
  const pending = rows.filter(({ verdict }) => verdict === 'pending').map(({ id }) => id)
  await enqueue(tx, runId, 'attempt', pending)
}

/** Stores a pending attempt's verdict and trace. False if it is no longer pending. */
export async function finishAttempt(
  tx: Tx,
  { id, sampleId, contract }: { id: number; sampleId: number; contract: Contract },
  events: readonly TraceEvent[],
): Promise<boolean> {
  await lockSamples(tx, [sampleId])
  const pending = await tx.attempt.findUnique({
    where: { id, verdict: 'pending' },
    select: { runId: true, reviews: { select: { decision: true } } },
  })
  if (!pending) return false

  const outcome = summariseAttempt(events, contract)
  const summary = { ...outcome, digest: digestOf(outcome, events, contract) }
  const trace = { body: packTrace(events) }
  if (pending.reviews.some(isVerdict) && summary.verdict !== 'failed') {
    // A review stays on what its author saw, so a verdict that came after it is a new attempt.
    const seen = {
      verdict: 'failed',
      runId: null,
      reason: 'It had no verdict when it was reviewed.',
    }
    await tx.attempt.update({ where: { id }, data: seen })
    await tx.attempt.create({
      data: {
        sampleId,
        runId: pending.runId,
        origin: 'native',
        ...summary,
        trace: { create: trace },
      },
    })
  } else {
    await tx.attempt.updateMany({ where: { id }, data: summary })
    await tx.trace.upsert({
      where: { attemptId: id },
      create: { attemptId: id, ...trace },
      update: trace,
      select: { attemptId: true },
    })
  }
  await settleSamples(tx, [sampleId])
  return true
}

/** For a pending attempt whose trace cannot be stored. */
export async function failAttempt(tx: Tx, id: number, reason: string): Promise<void> {
  const where = { id, verdict: 'pending' }
  const attempt = await tx.attempt.findUnique({ where, select: { sampleId: true } })
  if (!attempt) return
  await lockSamples(tx, [attempt.sampleId])
  await tx.attempt.updateMany({ where, data: { verdict: 'failed', reason } })
  await settleSamples(tx, [attempt.sampleId])
}
