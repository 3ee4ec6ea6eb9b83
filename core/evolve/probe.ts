import { z } from 'zod'
import { answerFormat, compareAnswers, type Contract, type ContractKind } from '@/core/answers'
import { converse } from '@/core/protocol/converse'
import { shortText } from '@/core/protocol/fields'
import { questionText, withImages, type Problem } from '@/core/protocol/problem'
import type { Check } from '@/core/trace/checks'
import type { EventOf } from '@/core/trace/events'
import { together, type Scope } from '@/core/trace/scope'

export const PROBE_PROMPT = `You are a probe. This question was written about an image that you are not given. Answer it if its wording, its options or general knowledge give the answer away. If you could only guess, use null.
Reply with one JSON object: {"reasoning": string, "answer": string or null}`

/** With few possible answers, one right draw may be luck. */
const DRAWS: Partial<Record<ContractKind, number>> = { boolean: 4, choice: 3, category: 3 }

/** The `needs-image` check: it fails when every draw without the image reached this answer. */
export function judgeProbe(probe: EventOf<'probe'>, answer: string, contract: Contract): Check {
  const solved = probe.answers.every(
    (draw) => draw !== null && compareAnswers(draw, answer, contract).outcome === 'equal',
  )
  return {
    name: 'needs-image',
    status: solved ? 'fail' : 'pass',
    reason: solved
      ? 'A model reached the answer without seeing the image.'
      : 'A model that did not see the image could not answer it.',
    support: [probe.path],
  }
}

export async function probeWithoutImage(
  scope: Scope,
  problem: Problem,
  draftAnswer: string,
): Promise<Check> {
  const draws = await together(
    Array.from({ length: DRAWS[problem.contract.kind] ?? 1 }, (_, index) =>
      converse(scope.at(index + 1), {
        role: 'probe',
        temperature: 0.8,
        system: PROBE_PROMPT,
        user: withImages([], questionText(problem), answerFormat(problem.contract)),
        schema: z.object({ answer: shortText.nullable() }),
      }),
    ),
  )
  const answers: (string | null)[] = []
  for (const draw of draws) {
    if (!draw.ok) {
      return {
        name: 'needs-image',
        status: 'unavailable',
        reason: draw.reason,
        support: [scope.path],
      }
    }
    answers.push(draw.value.answer)
  }
  return judgeProbe(scope.emit({ kind: 'probe', answers }), draftAnswer, problem.contract)
}
