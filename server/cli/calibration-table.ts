import type { Proportion } from '@/core/calibration/report'
import type { Calibration } from '@/server/services/runs/calibration'

const percent = (share: number) => Math.round(100 * share)

const withInterval = ({ count, of, low, high }: Proportion) =>
  of === 0 ? 'none' : `${percent(count / of)}% (${percent(low)}-${percent(high)})`

export function calibrationTable({ seeds, configurations }: Calibration): string[] {
  const rows = [
    ['', 'accuracy', 'yield', 'wrong accepts', 'calls', 'tokens', 'cost', 'latency'],
    ...configurations.map((row) => [
      row.configuration,
      ...[row.accuracy, row.yield, row.wrongAccepts].map(withInterval),
      row.calls.toFixed(1),
      row.tokens.toFixed(0),
      row.cost === null ? 'unknown' : `$${row.cost.toFixed(4)}`,
      `${(row.ms / 1000).toFixed(1)} s`,
    ]),
  ]
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column]!.length)) + 2
  return [
    ...rows.map((row) =>
      row
        .map((cell, column) => cell.padEnd(widthOf(column)))
        .join('')
        .trimEnd(),
    ),
    `On ${seeds} seeds, with 95% intervals. Wrong accepts are a share of the accepted; the rest is for one seed.`,
  ]
}
