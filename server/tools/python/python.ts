import type { Bindings } from '@/core/trace/tool'
import { builtFile } from '@/server/package-files'
import { createSandboxPool } from './pool'
import type { CaseResult, TimeLimits } from './protocol'
import { startSandbox } from './sandbox'
import { keepSnapshot } from './snapshot'

const MAX_CODE_LENGTH = 20_000
const TIME_LIMITS: TimeLimits = { cpuMs: 5000, clockMs: 20_000 }

const STOPPED = {
  time: 'the program ran past the time limit',
  crash: 'the program crashed the interpreter, as very deep recursion does',
}

export interface Python {
  /** With `echo`, the value of a last expression is added to the output. */
  run(code: string, cases: readonly Bindings[], options?: { echo: boolean }): Promise<CaseResult[]>
  close(): Promise<void>
}

/** JSON alone would lose infinities, and turn large integers into floats. */
function encode([key, value]: [string, Bindings[string]]) {
  // Python reads the names in source text in this form.
  const name = key.normalize('NFKC')
  if (typeof value !== 'number') return [name, 'plain', value]
  return Number.isInteger(value) ? [name, 'int', `${BigInt(value)}`] : [name, 'float', `${value}`]
}

const error = (detail: string): CaseResult => ({ status: 'error', detail, output: '' })

export function createPython(idleMs: number, limits = TIME_LIMITS): Python {
  const pool = createSandboxPool(() => startSandbox(builtFile('python-sandbox')), idleMs)
  let prepared: Promise<void> | undefined
  return {
    async run(code, cases, { echo } = { echo: false }) {
      if (cases.length === 0) return []
      if (code.length > MAX_CODE_LENGTH) {
        return cases.map(() => error(`the program is longer than ${MAX_CODE_LENGTH} characters`))
      }
      const encoded = cases.map((values) => Object.entries(values).map(encode))
      const job = JSON.stringify({ code, echo, cases: encoded })
      await (prepared ??= keepSnapshot())
      const { results, stopped = 'crash' } = await pool.ask({ job, limits })
      const reason = (index: number) =>
        index === results.length ? STOPPED[stopped] : `not run: earlier, ${STOPPED[stopped]}`
      return cases.map((_, index) => results[index] ?? error(reason(index)))
    },
    close: pool.close,
  }
}
