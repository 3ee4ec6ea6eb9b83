import { randomUUID } from 'node:crypto'
import { contractSchema } from '@/core/answers'
import { rollOut } from '@/core/curriculum/rollouts'
import { Fault } from '@/core/errors'
import { DEFAULT_DRAWS } from '@/core/run-settings'
import { openScope } from '@/core/trace/scope'
import { exerciseText } from '@/server/formats/export/conversation'
import { settleSamples } from '@/server/services/settle'
import { imagesOf, type TaskWork } from './context'
import { followUp } from './follow-up'

export const rollouts: TaskWork = async (context, { seed, sample }) => {
  const { db, settings, effects } = context
  if (!sample?.answer) throw new Fault('The sample has no label to score rollouts against.')
  const { id: sampleId, answer: label } = sample
  const contract = contractSchema.parse(sample.contract)
  const images = await imagesOf(db, seed)
  const exercise = {
    prompt: exerciseText({ ...sample, contract, images }),
    images,
    contract,
    label,
  }
  const earlier = await db.rolloutSet.count({ where: { sampleId } })
  const salt = [seed.key, sample.question, earlier].join('\n')
  const drawn = await rollOut(openScope(effects), exercise, settings.draws ?? DEFAULT_DRAWS, salt)
  const { model } = settings.roles.student ?? settings
  return {
    async store(tx) {
      await tx.rolloutSet.createMany({ data: { sampleId, key: randomUUID(), model, ...drawn } })
      await settleSamples(tx, [sampleId])
      await followUp(tx, context, sampleId, 'rolled-out')
    },
  }
}
