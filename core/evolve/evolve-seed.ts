import { questionText, type Problem } from '@/core/protocol/problem'
import type { Random } from '@/core/random'
import type { RunSettings } from '@/core/run-settings'
import { isUnder, type TraceEvent } from '@/core/trace/events'
import { together, type Scope } from '@/core/trace/scope'
import { drawOperators, yieldsSchema, type Yields } from './draw'
import { propose, type Brief, type Candidate } from './evolver'
import { operatorsFor } from './mix'
import type { Operator } from './operators'
import { questionGate } from './question-gate'
import { routeSeed, type Routing } from './router'
import { scoreCandidates } from './scorer'
import { lostCheck, nextOf, type Entrant } from './selection'

/** Every event of evolution is under this path, so a re-run can carry them over. */
export const EVOLUTION = 'evolve'

export interface EvolvedQuestion {
  problem: Problem
  topic: string
  route: string
  operator: string
  /** Whether it was selected and passed the question gate. The others are kept for audit. */
  passed: boolean
  /** The routing and scoring, and this question's own making and checks. */
  events: TraceEvent[]
}

export interface EvolveOptions extends Pick<
  RunSettings,
  'candidates' | 'keep' | 'rewrites' | 'thresholds' | 'mix' | 'customOperators'
> {
  /** An accepted question on the same figure that this one repeats, or null. */
  twinOf(question: string): Promise<string | null>
  /** How each operator has done on this route so far. Given only where the mix adapts. */
  yieldsOn?(route: string): Promise<Yields>
  random: Random
}

/** One seed's evolution, as far as it has got. */
interface Evolution {
  scope: Scope
  seed: Problem
  options: EvolveOptions
  routing: Routing
  kept: Entrant[]
  questions: EvolvedQuestion[]
  declined: string[]
}

interface Proposal extends Entrant {
  brief: Brief
  /** The candidate's place in the trace, above its drafts. */
  scope: Scope
}

/** K at once. If too few are written, each operator that declined gets one stand-in. */
async function proposeAll(evolution: Evolution, pool: readonly Operator[]): Promise<Proposal[]> {
  const { seed, routing, options, declined } = evolution
  const { candidates, keep, random, yieldsOn } = options
  const { route, sketch } = routing
  const yields =
    yieldsOn &&
    (await evolution.scope.at('yields').step(route, yieldsSchema, () => yieldsOn(route)))
  const operators = drawOperators(pool, 2 * candidates, random, yields)

  async function wave(from: number, count: number): Promise<Proposal[]> {
    const tries = operators.slice(from, from + count).map(async (operator, offset) => {
      const index = from + offset
      const repeat = operators.slice(0, index).filter((other) => other === operator).length
      const brief = { seed, operator, sketch, repeat }
      const scope = evolution.scope.at('candidate', index + 1)
      return { operator, brief, scope, reply: await propose(scope.at('draft', 1), brief) }
    })
    const proposals: Proposal[] = []
    for (const { reply, ...rest } of await together(tries)) {
      if (reply.ok) proposals.push({ ...rest, ...reply.value })
      else declined.push(reply.reason)
    }
    return proposals
  }

  const first = await wave(0, candidates)
  const unused = Math.max(0, pool.length - candidates)
  const standIns = first.length < keep ? Math.min(candidates - first.length, unused) : 0
  return [...first, ...(await wave(candidates, standIns))]
}

/** Best first. With no scores they stay as drawn, since a rank admits nothing by itself. */
async function rank(
  { scope, seed, options }: Evolution,
  proposals: Proposal[],
): Promise<Proposal[]> {
  if (proposals.length <= options.keep) return proposals
  const problems = proposals.map(({ problem }) => problem)
  const scores = await scoreCandidates(scope.at('scoring'), seed, problems)
  if (!scores) return proposals
  return proposals
    .map((proposal, index) => ({
      ...proposal,
      score: proposal.scope.at('score').emit({ kind: 'score', ...scores[index]! }),
    }))
    .sort((a, b) => a.score.rank - b.score.rank)
}

function record(
  evolution: Evolution,
  proposal: Proposal,
  draft: Scope,
  problem: Problem,
  passed: boolean,
) {
  const { scope, routing, questions } = evolution
  // Not the earlier drafts, whose checks would count against this one. Its brief quotes them.
  const places = [scope.at('route'), scope.at('scoring'), proposal.scope.at('score'), draft]
  const events = scope.events.filter(({ path }) =>
    places.some((place) => isUnder(path, place.path)),
  )
  const { topic, route } = routing
  questions.push({ problem, topic, route, operator: proposal.operator.id, passed, events })
}

/** Sending the same words through the gate again would only give a faulty question a second throw. */
const wasStopped = ({ questions }: Evolution, { problem }: Candidate) =>
  questions.some((other) => !other.passed && questionText(other.problem) === questionText(problem))

/** Takes one candidate through the question gate, and rewrites it while that is allowed. */
async function gateAndRewrite(evolution: Evolution, proposal: Proposal): Promise<void> {
  const { seed, options, kept, declined } = evolution
  const context = {
    seed,
    kept: kept.map(({ problem }) => problem.question),
    twinOf: options.twinOf,
    duplicateSimilarity: options.thresholds.duplicateSimilarity,
    rejects: proposal.operator.parts.avoid,
  }
  let candidate: Candidate = proposal
  for (let draft = 1; !wasStopped(evolution, candidate); draft++) {
    const here = proposal.scope.at('draft', draft)
    const faults = await questionGate(here, candidate, context)
    record(evolution, proposal, here, candidate.problem, faults.length === 0)
    if (faults.length === 0) return void kept.push({ ...proposal, ...candidate })

    // A check that could not run leaves nothing to mend.
    const findings = faults.filter(({ status }) => status === 'fail')
    if (draft > options.rewrites || findings.length === 0) return
    const reasons = findings.map(({ name, reason }) => `${name}: ${reason}`)
    const rewrite = await propose(proposal.scope.at('draft', draft + 1), {
      ...proposal.brief,
      rejected: { problem: candidate.problem, reasons },
    })
    if (!rewrite.ok) return void declined.push(rewrite.reason)
    candidate = rewrite.value
  }
  declined.push('The evolver repeated a question that had been stopped.')
}

/** Lines 2 to 7 of algorithm 1. `declined` says why an operator gave no question. */
export async function evolveSeed(
  trace: Scope,
  seed: Problem,
  options: EvolveOptions,
): Promise<{ questions: EvolvedQuestion[]; declined: string[] }> {
  const scope = trace.at(EVOLUTION)
  const routing = await routeSeed(scope.at('route'), seed, options.thresholds.routeConfidence)
  const pool = operatorsFor(routing, options.mix, options.customOperators)
  if (pool.length === 0) {
    const where = `this seed (route ${routing.route}, topic ${routing.topic})`
    return {
      questions: [],
      declined: [`The mix has no operator for ${where}, and no generic one.`],
    }
  }

  const evolution: Evolution = {
    scope,
    seed,
    options,
    routing,
    kept: [],
    questions: [],
    declined: [],
  }
  const { kept, questions, declined } = evolution
  let waiting = await rank(evolution, await proposeAll(evolution, pool))
  // In turn, so that each is checked against those that passed before it.
  while (waiting.length > 0 && kept.length < options.keep) {
    const next = nextOf(waiting, kept)
    waiting = waiting.filter((proposal) => proposal !== next)
    await gateAndRewrite(evolution, next)
  }
  for (const loser of waiting) {
    const draft = loser.scope.at('draft', 1)
    const check = lostCheck(loser, kept)
    draft.at('gate', check.name).emit({ kind: 'check', ...check })
    record(evolution, loser, draft, loser.problem, false)
  }
  return { questions, declined }
}
