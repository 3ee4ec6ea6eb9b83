import type { Problem } from '@/core/protocol/problem'
import { blocks, type Check } from '@/core/trace/checks'
import type { Scope } from '@/core/trace/scope'
import type { Candidate } from './evolver'
import { judgeQuestion } from './judge'
import { probeWithoutImage } from './probe'
import { similarity } from './similarity'

export interface GateContext {
  seed: Problem
  /** Questions already asked of these same images. The same words on another image are new. */
  asked: readonly string[]
  duplicateSimilarity: number
}

function checkUnique(question: string, { seed, asked, duplicateSimilarity }: GateContext): Check {
  const twin = [seed.question, ...asked].find(
    (other) => similarity(question, other) >= duplicateSimilarity,
  )
  return twin === undefined
    ? {
        name: 'unique',
        status: 'pass',
        reason: 'Nothing like it has been asked of this image.',
        support: [],
      }
    : {
        name: 'unique',
        status: 'fail',
        reason: `It repeats a question on this image: “${twin}”`,
        support: [],
      }
}

/** Runs the five checks, cheapest first, and returns those that stopped the question. */
export async function questionGate(
  scope: Scope,
  { problem, draftAnswer }: Candidate,
  context: GateContext,
): Promise<Check[]> {
  const stages = [
    async () => [checkUnique(problem.question, context)],
    () => judgeQuestion(scope.at('judge'), context.seed, problem),
    async () => [await probeWithoutImage(scope.at('probe'), problem, draftAnswer)],
  ]
  for (const stage of stages) {
    const checks = await stage()
    for (const check of checks) scope.at('gate', check.name).emit({ kind: 'check', ...check })
    if (checks.some(blocks)) return checks.filter(blocks)
  }
  return []
}
