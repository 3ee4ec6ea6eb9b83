import { InvalidArgumentError, Option } from 'commander'
import type { Workbench } from '@/server/workbench'

export const datasetOption = (): Option =>
  new Option('--dataset <name>', 'the dataset').makeOptionMandatory()

export const jsonOption = (): Option => new Option('--json', 'print one JSON object on stdout')

/** A parser for an option that takes a whole number. */
export const wholeNumber =
  (min: number, max = 2 ** 31 - 1) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && +text >= min && +text <= max) return +text
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`)
  }

export function share(text: string): number {
  if (text.trim() && +text >= 0 && +text <= 1) return +text
  throw new InvalidArgumentError('It must be a number from 0 to 1.')
}

/** A parser for an option that may be repeated, and that has this form each time. */
export const pairs =
  (form: `${string}=${string}`) =>
  (text: string, earlier: Record<string, string> = {}): Record<string, string> => {
    const [, name, value] = /^([^=]+)=(.+)$/.exec(text) ?? []
    if (!name || !value) throw new InvalidArgumentError(`Write it as ${form}.`)
    return { ...earlier, [name]: value }
  }

export const portOption = (): Option =>
  new Option('--port <port>', 'the port; 0 picks a free one').argParser(wholeNumber(0, 65535))

export async function withWorkbench<T>(work: (wb: Workbench) => Promise<T>): Promise<T> {
  const [{ readEnvironment }, { openWorkbench }] = await Promise.all([
    import('@/server/environment'),
    import('@/server/workbench'),
  ])
  const wb = await openWorkbench(readEnvironment())
  try {
    return await work(wb)
  } finally {
    clearProgress()
    await wb.close()
  }
}

/** Text from files and models must not drive the user's terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '')

/** Redraws one line on stderr, where that is a terminal. */
export function showProgress(line: string): void {
  const { stderr } = process
  if (stderr.isTTY) stderr.write(`\r${printable(line).slice(0, (stderr.columns || 80) - 1)}\x1b[K`)
}

export const clearProgress = (): void => showProgress('')

/** A command's result: the object with `--json`, otherwise the lines. */
export function printResult(options: { json?: boolean }, result: object, ...lines: string[]): void {
  clearProgress()
  process.stdout.write(`${options.json ? JSON.stringify(result) : printable(lines.join('\n'))}\n`)
}

const SHOWN_SKIPS = 20

export function skippedLines(
  skipped: readonly { row: number | string; reason: string }[],
): string[] {
  const unshown = skipped.length - SHOWN_SKIPS
  return [
    ...skipped
      .slice(0, SHOWN_SKIPS)
      .map(({ row, reason }) => `  ${typeof row === 'number' ? `line ${row}` : row}: ${reason}`),
    ...(unshown > 0 ? [`  and ${unshown} more, which --json lists`] : []),
  ]
}

export const printTrouble = (...lines: string[]): void => console.error(printable(lines.join('\n')))

/** Aborts on Ctrl-C or SIGTERM. A later one ends the process at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController()
  let first = 0
  const onSignal = () => {
    // npm passes on the signal that the terminal has already sent, so the first often comes twice.
    if (first && Date.now() - first > 1000) process.exit(1)
    first ||= Date.now()
    controller.abort()
  }
  process.on('SIGINT', onSignal).on('SIGTERM', onSignal)
  // A closed pipe must not end the work; and Next, logging the error to it, would loop for ever.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})
  return controller.signal
}

export const untilAborted = (signal: AbortSignal): Promise<unknown> =>
  new Promise((resolve) =>
    signal.aborted ? resolve(null) : signal.addEventListener('abort', resolve),
  )

export const repeatable = (flags: string, description: string): Option =>
  new Option(flags, `${description}; repeatable`).argParser((text, earlier: string[] = []) => [
    ...earlier,
    text,
  ])
