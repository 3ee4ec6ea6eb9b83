import { z } from 'zod'
import type { Problem } from '@/core/protocol/problem'
import type { Scope } from '@/core/trace/scope'
import { programOutcomeSchema } from '@/core/trace/tool'
import { numberIn } from './readings'

/** As the paper's released verifier takes them: expressions over `label`, `metadata` and `choices`. */
const taskSchema = z.object({
  constraints: z.object({ python_assertions: z.array(z.string()).min(1) }),
  metadata: z.json().default({}),
})

export interface TaskAssertions {
  expressions: string[]
  metadata: z.JSONType
}

/** From a seed's other columns. */
export function taskAssertionsIn(extra: unknown): TaskAssertions | undefined {
  const task = taskSchema.safeParse(extra).data
  return task && { expressions: task.constraints.python_assertions, metadata: task.metadata }
}

/** JSON is a Python literal, once its three constants have names. */
const PRELUDE = 'true, false, null = True, False, None'

/** They are a stranger's code, so they run in the sandbox and nowhere else. */
export async function checkAssertions(
  scope: Scope,
  { choices, contract }: Problem,
  { expressions, metadata }: TaskAssertions,
  answer: string,
): Promise<void> {
  // They call float() on it, which a unit or a fraction would break.
  const plain = choices.length > 0 ? answer : String(numberIn(answer, contract) ?? answer)
  const values = Object.entries({ label: { answer: plain }, metadata, choices })
  const names = [PRELUDE, ...values.map(([name, value]) => `${name} = ${JSON.stringify(value)}`)]
  for (const [index, assertion] of expressions.entries()) {
    const here = scope.at(index + 1)
    const code = [...names, `assert bool(\n${assertion}\n)`].join('\n')
    const [outcome] = await here.step(code, z.array(programOutcomeSchema), () =>
      scope.effects.tools.runProgram(code, [{}]),
    )
    here.emit({ kind: 'assertion-check', assertion, outcome: outcome! })
  }
}
