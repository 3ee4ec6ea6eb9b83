import type { Figure } from './meter'
import type { Feature } from './stage'

export interface Result {
  feature: Feature
  /** For the small input and the large one. A result that was wrong has none. */
  figures: (Figure | undefined)[]
  failure?: string
}

/** How much faster than its job a figure may grow, and the least rise that is not noise. */
const SLACK = 2
const NOISE = { ms: 50, cpuMs: 50, megabytes: 100 }
const WORDS = { ms: 'time', cpuMs: 'processor time', megabytes: 'memory' }

/** What grew faster than the job did. */
export const outgrown = (small: Figure, large: Figure): string[] =>
  (['ms', 'cpuMs', 'megabytes'] as const).flatMap((key) => {
    const [before = 0, after = 0] = [small[key], large[key]]
    const due = (before * large.job) / small.job
    return after > SLACK * due && after - due > NOISE[key] ? WORDS[key] : []
  })

const rounded = (value?: number) =>
  value === undefined ? '–' : Number(value.toPrecision(3)).toLocaleString('en')

const NOTES = `Each cell has the small input's figure, then the large one's.
A command's figures count its start-up and the database engine; a tRPC call's, the app and the engine;
a tool's, the bench's own process. The browser's memory is the app's and the engine's.
A job of 1 is the mean of several calls, or in the browser their median, in a store of that size.
The simulated model is served by another process, which is not counted.`

export function reportOf(results: readonly Result[]): string {
  const lines = results.map(({ feature, figures, failure }) => {
    const [small, large] = figures
    const cells = (['job', 'ms', 'cpuMs', 'megabytes'] as const).map((key) =>
      Array.from(figures, (figure) => rounded(figure?.[key])).join(' → '),
    )
    const grown = small && large ? outgrown(small, large) : []
    const remarks = [
      feature.simulated && 'simulated model',
      grown.length > 0 && `GREW FASTER THAN ITS JOB: ${grown.join(', ')}`,
      failure && 'FAILED',
    ]
    return [feature.name, feature.via, ...cells, remarks.filter(Boolean).join('; ')]
  })
  const head = ['Feature', 'Through', 'Job', 'Time, ms', 'Processor, ms', 'Peak memory, MB', '']
  const widths = head.map((_, at) =>
    Math.max(3, ...[head, ...lines].map((line) => line[at]!.length)),
  )
  const table = [head, widths.map((width) => '-'.repeat(width)), ...lines].map(
    (line) => `| ${line.map((cell, at) => cell.padEnd(widths[at]!)).join(' | ')} |`,
  )
  const failures = results.flatMap(({ feature: { name, via }, failure }) =>
    failure ? `\n${name} (${via}) failed ${failure}` : [],
  )
  return [...table, '', NOTES, ...failures].join('\n')
}
