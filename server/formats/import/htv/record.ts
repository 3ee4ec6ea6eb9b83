import { z } from 'zod'
import { inferContract } from '@/core/answers'
import { contentKey } from '../../identity'
import { SEEDS_OWN, type ImportRecord, type JsonObject } from '../../records'
import { seedImages, type ImageFinder } from '../images'
import { isObject, parseAs } from '../json'
import type { FoundImage } from '../keep-image'
import { tidyProblem } from '../options'
import { createAtlas } from './atlas'
import { failedOutcome, finishedOutcome, type Outcome } from './attempt'
import { originalFrame, type Original } from './frames'
import { resultSchema, taskSchema, toolStepSchema } from './schema'
import { secondLook } from './second-look'

const withTaskSchema = z.object({ task: taskSchema })

/** The size that the source's first solver measured for an image, if it did. */
function measuredSize(trace: JsonObject, name: string): JsonObject | undefined {
  const steps = isObject(trace.solver_primary) && trace.solver_primary.steps
  const step = (Array.isArray(steps) ? steps : []).find(
    (step) =>
      isObject(step) &&
      step.tool_name === 'inspect_image' &&
      isObject(step.arguments) &&
      step.arguments.image_path === name,
  )
  const result = step ? toolStepSchema.safeParse(step).data?.tool_result : undefined
  return result?.ok ? result.data : undefined
}

/** Null when the file is of another size than the one that the source saw, so another picture. */
function originalOf({ stored, orientation }: FoundImage, size?: JsonObject): Original | null {
  const original = { image: stored, orientation }
  const { width, height } = originalFrame(original)
  return !size || (size.width === width && size.height === height) ? original : null
}

/** All that the models said, which tells two runs apart however their files were saved. */
const wordsOf = ({ events }: Outcome): string[] =>
  events
    .flatMap((event) => {
      if (event.kind === 'model-call') return event.reply.text
      if (event.kind === 'hypothesis')
        return [event.path, event.answer, event.confidence, event.reasoning].join()
      if (event.kind === 'verifier-report')
        return [event.answer, event.outcome, event.confidence, event.summary].join()
      return event.kind === 'fault' ? event.message : []
    })
    .sort()

/** A trace.json as a seed, its own question as a sample, and one attempt. */
export async function recordOfTrace(trace: JsonObject, finder: ImageFinder): Promise<ImportRecord> {
  const { task } = parseAs(withTaskSchema, trace)
  const { sample_id, question, images: names, context, choices: listed, ...extra } = task
  const problem = tidyProblem({ question, choices: listed ?? [], context })

  const found = await finder.find(names, { moved: true })
  const originals = new Map<string, Original | null>()
  for (const [index, name] of names.entries()) {
    const image = found[index]
    originals.set(name, image ? originalOf(image, measuredSize(trace, name)) : null)
    if (!originals.get(name)) found[index] = null
  }
  const pictures = seedImages(names, found)

  const choices = { listed: listed ?? [], stored: problem.choices }
  const outcome =
    typeof trace.error === 'string'
      ? failedOutcome(trace.error)
      : finishedOutcome(trace, choices, createAtlas(originals))
  const contract = inferContract({ ...problem, answer: outcome.answer })
  return {
    seed: { sourceId: sample_id, ...problem, answer: null, ...pictures, licence: null, extra },
    sample: {
      ...SEEDS_OWN,
      ...problem,
      contract,
      attempts: [
        {
          // With the images, so that a trace comes in again, boxes and all, once they are found.
          key: contentKey([
            outcome.verdict,
            wordsOf(outcome),
            pictures.images.map(({ hash }) => hash),
          ]),
          origin: 'htv-run',
          simulated: false,
          reviews: [],
          ...outcome,
          secondLook: secondLook(trace, outcome, { images: names, contract }),
        },
      ],
    },
  }
}

/** What a row of results.jsonl says of a trace that is gone: everything but the steps. */
export function traceOfResult(row: JsonObject, task: JsonObject): JsonObject {
  const result = parseAs(resultSchema, row)
  if (result.status === 'needs_review') return { task, error: result.failure_reasons.join(', ') }
  const reports = Object.entries(result.candidate_verifiers)
  return {
    task,
    solver_primary: { output: result.solver_primary },
    solver_secondary: { output: result.solver_secondary },
    solver_tiebreaker: result.solver_tiebreaker && { output: result.solver_tiebreaker },
    candidate_verifiers: Object.fromEntries(reports.map(([name, output]) => [name, { output }])),
    selection: {
      accepted: result.status === 'accepted',
      selected_solver_variant: result.selected_solver_variant,
    },
    deterministic_checks: result.deterministic_checks,
  }
}
