import { z } from 'zod'
import { inferContract } from '@/core/answers'
import { messageOf } from '@/core/errors'
import { evolveSeed, type EvolvedQuestion } from '@/core/evolve/evolve-seed'
import { seededRandom } from '@/core/random'
import { storable } from '@/core/storable'
import { questionChecks } from '@/core/trace/checks'
import { openScope } from '@/core/trace/scope'
import type { Db, Tx } from '@/server/db/types'
import { addAttempts, type NewAttempt } from '@/server/services/attempts'
import { evolvedKey } from '@/server/services/sample-key'
import type { Seed } from '@/server/db/generated/client'
import { imagesOf, Interrupted, type JobContext } from './context'
import { clearJournals } from './journal'

/** Questions on the same images that the question gate has not stopped. */
async function askedOf(db: Db, { datasetId, images }: Seed): Promise<string[]> {
  const samples = await db.sample.findMany({
    where: {
      seed: { datasetId, images: { equals: images } },
      NOT: { failedChecks: { hasSome: [...questionChecks] } },
    },
    select: { question: true },
  })
  return samples.map(({ question }) => question)
}

async function addSamples(
  tx: Tx,
  runId: number,
  seed: Seed,
  questions: readonly EvolvedQuestion[],
) {
  const attempts: NewAttempt[] = []
  for (const { problem, events, passed, ...tags } of questions) {
    const { question, contract } = problem
    const choices = [...problem.choices]
    const key = evolvedKey(question, choices)
    const [sample] = await tx.sample.createManyAndReturn({
      data: {
        datasetId: seed.datasetId,
        seedId: seed.id,
        key,
        question,
        choices,
        contract,
        ...tags,
      },
      // Word for word a question that this seed already has, with its own verdict and reviews.
      skipDuplicates: true,
      select: { id: true },
    })
    if (sample) attempts.push({ sampleId: sample.id, contract, events, verify: passed })
  }
  await addAttempts(tx, runId, attempts)
}

async function evolve({ db, settings, effects }: JobContext, seed: Seed, earlier: number) {
  const scope = openScope(effects)
  const { question, choices } = seed
  const problem = {
    question,
    choices,
    contract: inferContract(seed),
    images: await imagesOf(db, seed),
  }
  // Journalled, since other samples arrive between a first try and its replay.
  const asked = await scope.at('asked').step(null, z.array(z.string()), () => askedOf(db, seed))
  // From the seed's content, so that the same data evolves alike in any data folder.
  const random = seededRandom(seed.key, earlier)
  return evolveSeed(scope, problem, { ...settings, asked, random })
}

export async function evolutionJob(context: JobContext, id: number): Promise<void> {
  const { db, runId } = context
  const where = { id, state: 'pending' }
  const seed = (await db.evolution.findUnique({ where, select: { seed: true } }))?.seed
  if (!seed) return

  const earlier = await db.evolution.count({ where: { seedId: seed.id, id: { lt: id } } })
  const evolved = await evolve(context, seed, earlier).catch(async (error: unknown) => {
    if (error instanceof Interrupted) throw error
    const reason = storable(messageOf(error))
    await db.evolution.updateMany({ where, data: { state: 'failed', reason } })
  })
  if (!evolved) return

  const { questions, declined } = evolved
  const outcome =
    questions.length > 0
      ? { state: 'done', reason: null }
      : { state: 'failed', reason: `The evolver wrote no question: ${declined[0]}` }
  await db.$transaction(async (tx) => {
    const { count } = await tx.evolution.updateMany({ where, data: outcome })
    if (count > 0) await addSamples(tx, runId, seed, questions)
    await clearJournals(tx, [{ kind: 'evolution', id }])
  })
}
