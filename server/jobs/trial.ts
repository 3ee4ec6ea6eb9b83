import { z } from 'zod'
import { inferContract } from '@/core/answers'
import { configurationSchema } from '@/core/calibration/report'
import { runTrial } from '@/core/calibration/trial'
import { exerciseText } from '@/server/formats/export/conversation'
import { imagesOf, type TaskWork } from './context'

/** A trial makes no sample: three of its four configurations are not fit to label one. */
export const trial: TaskWork = async ({ db, settings, effects }, { seed, variant }) => {
  const { question, choices } = seed
  const problem = {
    question,
    choices,
    contract: inferContract(seed),
    images: await imagesOf(db, seed),
  }
  const result = await runTrial(effects, {
    configuration: configurationSchema.parse(variant),
    problem,
    prompt: exerciseText(problem),
    known: z.string().parse(seed.answer),
    thresholds: settings.thresholds,
  })
  return { result }
}
