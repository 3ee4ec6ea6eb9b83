import { contractSchema, inferContract } from '@/core/answers'
import { EVOLUTION, evolveSeed, type EvolvedQuestion } from '@/core/evolve/evolve-seed'
import { duplicateCheck } from '@/core/evolve/question-gate'
import { seededRandom } from '@/core/random'
import { openScope } from '@/core/trace/scope'
import type { Tx } from '@/server/db/types'
import type { PreparedPrompt } from '@/server/duplicates/prompt-index'
import { addAttempts, type NewAttempt } from '@/server/services/attempts'
import { evolvedKey } from '@/server/services/sample-key'
import { imagesOf, type JobContext, type Subject, type TaskWork } from './context'

type Ready = EvolvedQuestion & { prompt?: PreparedPrompt }

async function addSamples(
  tx: Tx,
  { runId, settings }: JobContext,
  { seed, sample: parent }: Subject,
  questions: readonly Ready[],
) {
  const lineage = {
    datasetId: seed.datasetId,
    seedId: seed.id,
    parentId: parent?.id,
    round: (parent?.round ?? 0) + 1,
  }
  const attempts: NewAttempt[] = []
  for (const { problem, events, passed, prompt, topic, route, operator } of questions) {
    const { question, contract } = problem
    const choices = [...problem.choices]
    const [sample] = await tx.sample.createManyAndReturn({
      data: {
        ...lineage,
        key: evolvedKey(question, choices),
        question,
        choices,
        contract,
        topic,
        route,
        operator,
      },
      // Word for word a question that this seed already has, with its own verdict and reviews.
      skipDuplicates: true,
      select: { id: true },
    })
    if (!sample) continue
    // Another worker may have had the same idea since the question gate looked.
    const twin = await prompt?.claim(tx, sample.id, settings.thresholds.duplicateSimilarity)
    const late = twin
      ? [{ kind: 'check' as const, path: `${EVOLUTION}/gate/unique`, ...duplicateCheck(twin) }]
      : []
    attempts.push({
      sampleId: sample.id,
      contract,
      events: [...events, ...late],
      verify: passed && !twin,
    })
  }
  await addAttempts(tx, runId, attempts)
}

/** Evolves a seed, or in a later round one of its samples. */
export const evolution: TaskWork = async (context, subject) => {
  const { db, settings, effects, prompts } = context
  const { id, seed, sample: parent } = subject
  const { datasetId } = seed
  const { question, choices } = parent ?? seed
  const contract = parent ? contractSchema.parse(parent.contract) : inferContract(seed)
  const problem = { question, choices, contract, images: await imagesOf(db, seed) }
  const promptOf = (question: string) => ({ datasetId, images: seed.images, question })

  const earlier = await db.task.count({
    where: { kind: 'evolution', seedId: seed.id, sampleId: parent?.id ?? null, id: { lt: id } },
  })
  const { questions, declined } = await evolveSeed(openScope(effects), problem, {
    ...settings,
    // From the content, so that the same data evolves alike in any data folder.
    random: seededRandom(seed.key, parent?.question ?? '', earlier),
    twinOf: (question) =>
      prompts.twinOf(promptOf(question), settings.thresholds.duplicateSimilarity),
    yieldsOn: settings.adaptive ? (route) => context.yieldsOn(datasetId, route) : undefined,
  })
  if (questions.length === 0) return { failure: `The evolver wrote no question: ${declined[0]}` }

  // Those that passed go first, in case one that lost has the very same words.
  const ready = await Promise.all(
    questions
      .toSorted((a, b) => Number(b.passed) - Number(a.passed))
      .map(async (one) => ({
        ...one,
        prompt: one.passed ? await prompts.prepare(promptOf(one.problem.question)) : undefined,
      })),
  )
  return { store: (tx) => addSamples(tx, context, subject, ready) }
}
