import type { Problem } from '@/core/protocol/problem'
import type { Random } from '@/core/random'
import type { RunSettings } from '@/core/run-settings'
import { isUnder, type TraceEvent } from '@/core/trace/events'
import type { Scope } from '@/core/trace/scope'
import { propose, type Brief } from './evolver'
import { drawOperators } from './operators'
import { questionGate } from './question-gate'
import { routeSeed } from './router'

/** Every event of evolution is under this path, so a re-run can carry them over. */
export const EVOLUTION = 'evolve'

export interface EvolvedQuestion {
  problem: Problem
  topic: string
  route: string
  operator: string
  /** Whether it passed the question gate. One that did not is kept for audit. */
  passed: boolean
  /** The routing, and this question's own making and checks. */
  events: TraceEvent[]
}

export interface EvolveOptions extends Pick<RunSettings, 'candidates' | 'keep' | 'rewrites' | 'thresholds' | 'mix' | 'customOperators'> {
  /** An accepted question on the same figure that this one repeats, or null. */
  twinOf(question: string): Promise<string | null>
  /** How each operator has done on this route so far. Given only where the mix adapts. */
  yieldsOn?(route: string): Promise<Record<string, { tried: number; paid: number }>>
  random: Random
}

/** Lines 2 to 7 of algorithm 1. `declined` says why an operator gave no question. */
export async function evolveSeed(
  trace: Scope,
  seed: Problem,
  { candidates, rewrites, thresholds, random, ...options }: EvolveOptions,
): Promise<{ questions: EvolvedQuestion[]; declined: string[] }> {
  const routing = trace.at(EVOLUTION, 'route')
  const { route, topic, sketch } = await routeSeed(routing, seed, thresholds.routeConfidence)
  const asked: string[] = []
  const context = { seed, asked, duplicateSimilarity: thresholds.duplicateSimilarity }
  const questions: EvolvedQuestion[] = []
  const declined: string[] = []

  // In turn, so that each candidate is checked against those that passed before it.
  for (const [index, operator] of drawOperators(route, candidates, random).entries()) {
    let rejected: Brief['rejected']
    for (let draft = 1; draft <= 1 + rewrites; draft++) {
      const here = trace.at(EVOLUTION, 'candidate', index + 1, 'draft', draft)
      const proposal = await propose(here, { seed, operator, sketch, rejected })
      if (!proposal.ok) {
        declined.push(proposal.reason)
        break
      }
      const { problem } = proposal.value
      const faults = await questionGate(here, proposal.value, context)
      const passed = faults.length === 0
      const events = trace.events.filter(
        ({ path }) => isUnder(path, routing.path) || isUnder(path, here.path),
      )
      questions.push({ problem, topic, route, operator: operator.id, passed, events })
      if (passed) {
        asked.push(problem.question)
        break
      }
      rejected = { problem, reasons: faults.map(({ name, reason }) => `${name}: ${reason}`) }
    }
  }
  return { questions, declined }
}
