import { PAGE_ROWS } from '@/core/browse/filter'
import { PEER_EXPORT_ROWS, type Figure, type Result } from './measure'

export const OURS = 'VeriEvol'

/** By contestant's name. */
export type Results = Record<string, Result>

/** The goal is how many times as fast as the quicker peer ours should be. */
const LINES: [Figure, title: string, goal?: number][] = [
  ['import', 'Import (rows/s)', 10],
  ['export', 'Export (rows/s)', 10],
  ['routePage', 'Page by verdict and route (ms)', 5],
  ['operatorPage', 'Page by verdict and operator (ms)', 5],
  ['wordSearch', 'Search for a word (ms)', 5],
  ['chineseSearch', 'Search in Chinese (ms)', 5],
  ['open', 'Open a sample (ms)', 5],
  ['next', 'Verdict to next painted (ms)', 5],
  ['firstPage', 'First page after import (ms)'],
  ['firstSearch', 'First search after that (ms)'],
  ['restart', 'Start to first answer (ms)'],
  ['restartPage', 'First page after a restart (ms)'],
  ['restartSearch', 'First search after a restart (ms)'],
  ['importPage', 'Page during an import (ms)'],
  ['importVerdict', 'Verdict during an import (ms)'],
  ['runPage', 'Page during a run (ms)'],
  ['runVerdict', 'Verdict during a run (ms)'],
  ['facets', 'Facet counts (ms)'],
  ['importMemory', 'Peak memory, import (MB)'],
  ['exportMemory', 'Peak memory, export (MB)'],
  ['serverMemory', 'Peak memory, serving (MB)'],
]

const shown = (figure: number) => Number(figure.toPrecision(3))

/** Nothing unless all have the figure: a peer that failed might have been the quicker. */
function comparison({ [OURS]: ours, ...peers }: Results, figure: Figure, goal: number) {
  const isRate = figure === 'import' || figure === 'export'
  const ratios = Object.entries(peers).map(([name, { figures }]) => {
    const quotient = (ours?.figures[figure] ?? NaN) / (figures[figure] ?? NaN)
    return { name, ratio: isRate ? quotient : 1 / quotient }
  })
  const [worst] = ratios.toSorted((a, b) => a.ratio - b.ratio)
  if (!worst || ratios.some(({ ratio }) => Number.isNaN(ratio))) return {}
  return {
    against: worst.name,
    'times as fast': shown(worst.ratio),
    goal,
    met: worst.ratio >= goal,
  }
}

export function tableOf(results: Results): Record<string, object> {
  const across = (cell: (result: Result) => number | undefined) =>
    Object.fromEntries(
      Object.entries(results).flatMap(([name, result]) => {
        const value = cell(result)
        return value === undefined ? [] : [[name, value]]
      }),
    )
  return {
    'Rows held': across(({ rows }) => rows),
    ...Object.fromEntries(
      LINES.map(([figure, title, goal]) => [
        title,
        {
          ...across(({ figures }) => figures[figure] && shown(figures[figure])),
          ...(goal && comparison(results, figure, goal)),
        },
      ]),
    ),
  }
}

export function printResults(size: number, results: Results, note = ''): void {
  console.log(`\nAt ${size.toLocaleString('en')} samples${note}`)
  console.table(tableOf(results))
  for (const [name, { failures }] of Object.entries(results))
    for (const failure of failures) console.log(`FAILED ${name}, ${failure}`)
}

export function printMethods(results: Results, loadLimit: number): void {
  const notes = [
    `Contestants run one at a time, on made-up samples with 10 kB traces. Each keeps its rows from
    one size to the next, and its import rate is over all of them. A peer holds as many of the first
    rows as it loads in ${loadLimit} s in all, and is compared at that size; only its requests count
    towards its import. A peer's export is timed on at most ${PEER_EXPORT_ROWS} of its rows, and ours on
    all. Times are medians after a warm-up, and every result is checked. A page has up
    to ${PAGE_ROWS} rows, and is timed over HTTP. The browser's times run from the key or click to the end of
    the frame that shows the sample, after a pause in which all prefetching ends.`,
    ...Object.entries(results).map(
      ([name, { version, method }]) => `${name} ${version}: ${method}`,
    ),
  ]
  for (const note of notes) console.log(`\n${note.replace(/\s+/g, ' ')}`)
}
