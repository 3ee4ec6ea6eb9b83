import { z } from 'zod'
import type { Problem } from '@/core/protocol/problem'
import { blocks, type Check } from '@/core/trace/checks'
import type { Scope } from '@/core/trace/scope'
import type { Candidate } from './evolver'
import { judgeQuestion } from './judge'
import { probeWithoutImage } from './probe'
import { similarity } from './similarity'

export interface GateContext {
  seed: Problem
  /** This seed's questions that have passed, which `twinOf` cannot know yet. */
  kept: readonly string[]
  twinOf(question: string): Promise<string | null>
  duplicateSimilarity: number
  /** The operator's rejection rules. */
  rejects: readonly string[]
}

export const duplicateCheck = (twin: string): Check => ({
  name: 'unique',
  status: 'fail',
  reason: `It repeats a question on this image: “${twin}”`,
  support: [],
})

async function checkUnique(scope: Scope, question: string, context: GateContext): Promise<Check> {
  const twin =
    [context.seed.question, ...context.kept].find(
      (other) => similarity(question, other) >= context.duplicateSimilarity,
    ) ??
    // Journalled, since other samples arrive between a first try and its replay.
    (await scope.step(question, z.string().nullable(), () => context.twinOf(question)))
  if (twin !== null) return duplicateCheck(twin)
  const reason = 'Nothing like it has been asked of this image.'
  return { name: 'unique', status: 'pass', reason, support: [] }
}

/** Runs the five checks, cheapest first, and returns those that stopped the question. */
export async function questionGate(
  scope: Scope,
  { problem, draftAnswer }: Candidate,
  context: GateContext,
): Promise<Check[]> {
  const stages = [
    async () => [await checkUnique(scope.at('twin'), problem.question, context)],
    () => judgeQuestion(scope.at('judge'), context.seed, problem, context.rejects),
    async () => [await probeWithoutImage(scope.at('probe'), problem, draftAnswer)],
  ]
  for (const stage of stages) {
    const checks = await stage()
    for (const check of checks) scope.at('gate', check.name).emit({ kind: 'check', ...check })
    if (checks.some(blocks)) return checks.filter(blocks)
  }
  return []
}
