import { contractSchema } from '@/core/answers'
import { makeAttempt } from '@/core/attempt'
import { messageOf } from '@/core/errors'
import { storable } from '@/core/storable'
import { openScope } from '@/core/trace/scope'
import { evolutionEvents, finishAttempt } from '@/server/services/attempts'
import { unpackTrace } from '@/server/services/traces'
import { imagesOf, Interrupted, type JobContext } from './context'
import { clearJournals } from './journal'

export async function attemptJob({ db, settings, effects }: JobContext, id: number): Promise<void> {
  const attempt = await db.attempt.findUnique({
    where: { id, verdict: 'pending' },
    select: {
      sampleId: true,
      trace: { select: { body: true } },
      sample: {
        select: {
          question: true,
          choices: true,
          contract: true,
          seed: { select: { images: true, missingImages: true } },
        },
      },
    },
  })
  if (!attempt) return

  const { question, choices, seed } = attempt.sample
  const contract = contractSchema.parse(attempt.sample.contract)
  const scope = openScope(effects, evolutionEvents(unpackTrace(attempt.trace?.body)))
  let failed = false
  try {
    const problem = { question, choices, contract, images: await imagesOf(db, seed) }
    await makeAttempt(scope, problem, settings.thresholds)
  } catch (error) {
    if (error instanceof Interrupted) throw error
    failed = true
    scope.at('fault').emit({ kind: 'fault', message: storable(messageOf(error)) })
  }
  await db.$transaction(async (tx) => {
    await finishAttempt(tx, { id, sampleId: attempt.sampleId, contract }, scope.events)
    // A failed attempt keeps its journal, so that a retry buys only the calls that are missing.
    if (!failed) await clearJournals(tx, [{ kind: 'attempt', id }])
  })
}
