import { agreesWithSupplied } from '@/core/answers'
import { answerIn, askPlainly } from '@/core/curriculum/rollouts'
import type { Problem } from '@/core/protocol/problem'
import type { Thresholds } from '@/core/run-settings'
import { blocks, type CheckName } from '@/core/trace/checks'
import { checksOf, eventsOf } from '@/core/trace/events'
import { modelReplySchema } from '@/core/trace/model'
import { openScope, type Effects, type Journal, type Scope } from '@/core/trace/scope'
import type { Toolbox } from '@/core/trace/tool'
import { finalAnswerOf } from '@/core/verify/final-answer'
import { verifyAnswer } from '@/core/verify/verify-answer'
import type { Configuration, TrialResult } from './report'

export interface Trial {
  configuration: Configuration
  problem: Problem
  /** The plain prompt of the raw configuration. */
  prompt: string
  /** Used only once the answer is in. */
  known: string
  thresholds: Thresholds
}

/** What each configuration leaves out, and so the check that it cannot be held to. */
const ablations = {
  single: { oneSolver: true, waived: 'consensus' },
  voting: { withoutPrograms: true, waived: 'program' },
  full: { waived: null },
} as const satisfies Record<string, { waived: CheckName | null } & Record<string, unknown>>

const withoutPython = (tools: Toolbox): Toolbox => ({
  ...tools,
  guide: tools.guide.filter((line) => !/^\W*python\b/.test(line)),
  call: async (name, args, images) =>
    name === 'python'
      ? { ok: false, summary: 'There is no Python here.' }
      : tools.call(name, args, images),
})

/** Adds up the replies that had to wait for one another, so that queueing for a slot does not count. */
function timed(journal: Journal): Journal & { ms(): number } {
  let clock = 0
  return {
    ms: () => clock,
    async step(path, request, schema, effect) {
      const start = clock
      const result = await journal.step(path, request, schema, effect)
      clock = Math.max(clock, start + (modelReplySchema.safeParse(result).data?.ms ?? 0))
      return result
    },
  }
}

async function answerBy(
  scope: Scope,
  { configuration, problem, prompt, known, thresholds }: Trial,
) {
  const { images, contract } = problem
  if (configuration === 'raw') {
    const reply = await askPlainly(
      scope.at('raw'),
      { prompt, images },
      { role: 'solver', temperature: 0.2 },
    )
    const answer = answerIn(reply.text, { prompt, contract, label: known }) || null
    return { answer, accepted: answer !== null }
  }
  const { waived, ...ablation } = ablations[configuration]
  await verifyAnswer(scope, { ...problem, ...ablation }, thresholds)
  return {
    answer: finalAnswerOf(scope.events, contract)?.answer ?? null,
    accepted: !checksOf(scope.events).some((check) => check.name !== waived && blocks(check)),
  }
}

/** Puts one seed with a known answer through one of appendix B's configurations. */
export async function runTrial(effects: Effects, trial: Trial): Promise<TrialResult> {
  const journal = timed(effects.journal)
  const tools = trial.configuration === 'voting' ? withoutPython(effects.tools) : effects.tools
  const scope = openScope({ ...effects, journal, tools })
  const { answer, accepted } = await answerBy(scope, trial)
  const replies = eventsOf(scope.events, 'model-call').map(({ reply }) => reply)
  const sum = (values: (number | undefined)[]) => values.reduce<number>((a, b) => a + (b ?? 0), 0)
  return {
    answer,
    accepted,
    right:
      answer !== null &&
      agreesWithSupplied(answer, trial.known, trial.problem.contract).outcome === 'equal',
    calls: replies.length,
    tokens: sum(replies.flatMap((reply) => [reply.promptTokens, reply.completionTokens])),
    cost: replies.every(({ cost }) => cost !== undefined)
      ? sum(replies.map(({ cost }) => cost))
      : null,
    ms: journal.ms(),
  }
}
