import { contractSchema } from '@/core/answers'
import { makeAttempt } from '@/core/attempt'
import { messageOf } from '@/core/errors'
import { copyingSteps } from '@/core/review/rerun'
import { storable } from '@/core/storable'
import { openScope } from '@/core/trace/scope'
import { taskAssertionsIn } from '@/core/verify/task-assertions'
import { evolutionEvents, finishAttempt } from '@/server/services/attempts'
import { SEED_QUESTION } from '@/server/services/settle'
import { unpackTrace } from '@/server/services/traces'
import { imagesOf, isPassing, type JobContext } from './context'
import { followUp } from './follow-up'
import { clearJournals } from './journal'

/** Gives the reason, if it failed. */
export async function attemptJob(context: JobContext, id: number): Promise<string | undefined> {
  const { db, settings, effects } = context
  const attempt = await db.attempt.findUnique({
    where: { id, verdict: 'pending' },
    select: {
      sampleId: true,
      trace: { select: { body: true } },
      sample: {
        select: {
          key: true,
          question: true,
          choices: true,
          contract: true,
          seed: { select: { images: true, missingImages: true, extra: true } },
        },
      },
    },
  })
  if (!attempt) return

  const { key, question, choices, seed } = attempt.sample
  const contract = contractSchema.parse(attempt.sample.contract)
  const given = unpackTrace(attempt.trace?.body)
  const journal = copyingSteps(effects.journal, given)
  const scope = openScope({ ...effects, journal }, evolutionEvents(given))
  let failure: string | undefined
  try {
    const assertions = key === SEED_QUESTION ? taskAssertionsIn(seed.extra) : undefined
    const problem = { question, choices, contract, assertions, images: await imagesOf(db, seed) }
    await makeAttempt(scope, problem, settings.thresholds)
  } catch (error) {
    if (isPassing(error)) throw error
    failure = storable(messageOf(error))
    scope.at('fault').emit({ kind: 'fault', message: failure })
  }
  await context.write(async (tx) => {
    const { sampleId } = attempt
    if (await finishAttempt(tx, { id, sampleId, contract }, scope.events)) {
      await followUp(tx, context, sampleId, 'verified')
    }
    // A failed attempt keeps its journal, so that a retry buys only the calls that are missing.
    if (failure === undefined) await clearJournals(tx, [{ kind: 'attempt', id }])
  })
  return failure
}
