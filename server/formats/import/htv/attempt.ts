import { InputError } from '@/core/errors'
import { optionLetter } from '@/core/protocol/problem'
import { blocks } from '@/core/trace/checks'
import { indexOfLetter } from '../../letters'
import type { AttemptRecord, JsonObject } from '../../records'
import { indexOfText } from '../answer-letter'
import { isObject, parseAs } from '../json'
import type { Atlas } from './atlas'
import { checksOf } from './checks'
import { foreign, solverEvents, verifierEvents } from './events'
import { finishedTraceSchema, variants, type Candidate, type Variant } from './schema'

export type Outcome = Omit<AttemptRecord, 'key' | 'origin' | 'simulated' | 'reviews'>

/** The task's own list of choices, and the same options as we store them. */
interface Choices {
  listed: readonly string[]
  stored: readonly string[]
}

const ANSWER_KEYS = ['answer', 'label', 'choice', 'final_answer']

function answerOf({ status, label, answer_text }: Candidate, choices: Choices): string | null {
  if (status === 'abstain') return null
  const key = isObject(label) && ANSWER_KEYS.find((name) => name in label)
  const value = (key ? label[key] : label) ?? answer_text
  if (value == null) return null
  const text = (typeof value === 'string' ? value : JSON.stringify(value)).trim()
  // The source accepts only the text of a choice, so that reading comes before the letter.
  const index = [
    indexOfText(text, choices.listed),
    indexOfLetter(text),
    indexOfText(text, choices.stored),
  ].find((index) => index in choices.stored)
  return index === undefined ? text || null : optionLetter(index)
}

const pathOf = (variant: Variant) => variant.replace('_', '/')

export function failedOutcome(message: string): Outcome {
  return {
    verdict: 'failed',
    answer: null,
    rationale: null,
    confidence: null,
    reason: `The source stopped with an error: ${message.slice(0, 300)}`,
    checks: {},
    events: [{ kind: 'fault', path: 'fault', message }],
  }
}

export function finishedOutcome(raw: JsonObject, choices: Choices, atlas: Atlas): Outcome {
  const trace = parseAs(finishedTraceSchema, raw)
  const { accepted, selected_solver_variant: selected } = trace.selection
  const solvers = variants.flatMap((variant) => {
    const run = trace[variant]
    return run ? { variant, run, answer: answerOf(run.output, choices) } : []
  })
  const alike = ({ answer }: { answer: string | null }) =>
    solvers.filter((other) => other.answer && other.answer.toLowerCase() === answer?.toLowerCase())
  // Where the source chose none, the reviewer is offered the commonest answer.
  const winner =
    solvers.find(({ variant }) => variant === selected) ??
    solvers.filter(({ answer }) => answer).sort((a, b) => alike(b).length - alike(a).length)[0]
  if (accepted && (!selected || !winner?.answer))
    throw new InputError('The trace is marked as accepted, but selects no answer.')

  // In the order that they ran, which is the order of the keys in the file.
  const verifiers = Object.keys(isObject(raw.candidate_verifiers) ? raw.candidate_verifiers : {})
    .flatMap((name) => solvers.find(({ variant }) => variant === name) ?? [])
    .map(({ variant, answer }, index) => ({ variant, answer, path: `verifier/${index + 1}` }))
  const backers = (winner ? alike(winner) : []).map(({ variant }) => variant)
  const checks = checksOf(trace, {
    backers,
    backing: backers.map(pathOf),
    solvers: solvers.map(({ variant }) => pathOf(variant)),
    verifier: verifiers.find(({ variant }) => variant === winner?.variant),
  })

  const mapped = ['task', 'candidate_verifiers', ...variants]
  const rest = Object.entries(raw).filter(([name]) => !mapped.includes(name))
  const objection = checks.find(blocks)?.reason
  return {
    verdict: accepted ? 'accepted' : 'rejected',
    answer: winner?.answer ?? null,
    rationale: winner?.run.output.concise_reasoning.trim() || null,
    confidence: winner?.run.output.confidence ?? null,
    reason: accepted
      ? 'The source accepted this answer.'
      : (objection ?? 'The source rejected it.'),
    checks: Object.fromEntries(checks.map(({ name, status }) => [name, status])),
    events: [
      ...solvers.flatMap(({ variant, run, answer }) =>
        solverEvents(pathOf(variant), run, answer, atlas),
      ),
      ...verifiers.flatMap(({ variant, answer, path }) => {
        const run = trace.candidate_verifiers[variant]
        return run ? verifierEvents(path, run, answer ?? '', atlas) : []
      }),
      ...checks.map((check) => ({ kind: 'check' as const, path: `gate/${check.name}`, ...check })),
      foreign('source', Object.fromEntries(rest)),
    ],
  }
}
